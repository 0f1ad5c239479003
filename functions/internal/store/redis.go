package store

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	keyPrefix = "sealedmove:"
	// boxPrefix starts the name of a box's stream, and of the channel that announces its growth.
	boxPrefix = keyPrefix + "box:"
	// redisTimeout bounds each step of a call, so that a dead Redis means a quick 503.
	redisTimeout = 3 * time.Second
)

// Each operation is one script on one key: atomic across instances, and one round trip.
var (
	//go:embed append.lua
	appendSource string
	//go:embed read.lua
	readSource string
	//go:embed spend.lua
	spendSource string

	appendScript = redis.NewScript(appendSource)
	readScript   = redis.NewScript(readSource)
	spendScript  = redis.NewScript(spendSource)
)

// Redis is the Store that instances share. A box is a stream whose entry IDs are the cursors.
type Redis struct {
	limits     Limits
	client     *redis.Client
	scripts    *batcher
	subscriber *subscriber
}

// NewRedis returns a store on a redis://, rediss:// (TLS) or unix:// URL. It connects when first
// used, so an instance starts, and answers 503, while its Redis is down.
func NewRedis(redisURL string, limits Limits) (*Redis, error) {
	options, err := redis.ParseURL(redisURL)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err // without the URL, which holds the password
	}
	if err != nil {
		return nil, err
	}
	return newRedis(options, limits), nil
}

func newRedis(options *redis.Options, limits Limits) *Redis {
	for _, timeout := range []*time.Duration{&options.DialTimeout, &options.ReadTimeout, &options.PoolTimeout} {
		if *timeout == 0 {
			*timeout = redisTimeout
		}
	}
	// One retry replaces a connection that died while idle. It may append a message twice, which
	// the protocol ignores.
	if options.MaxRetries == 0 {
		options.MaxRetries = 1
	}
	options.DialerRetries = 1
	// Hosted stores bill by the command, and serverless instances connect often.
	options.DisableIdentity = true
	options.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	client := redis.NewClient(options)
	return &Redis{limits: limits, client: client, scripts: &batcher{client: client}, subscriber: newSubscriber(client)}
}

func boxKey(box Box) string { return boxPrefix + box.String() }

// Append implements Store. It writes to different boxes side by side, so that they share round trips.
func (r *Redis) Append(ctx context.Context, posts ...Post) []Appended {
	byBox := map[Box][]int{}
	for i, post := range posts {
		byBox[post.Box] = append(byBox[post.Box], i)
	}
	done := make([]Appended, len(posts))
	var writes sync.WaitGroup
	for _, places := range byBox {
		writes.Go(func() {
			for _, i := range places {
				done[i] = r.append(ctx, posts[i])
			}
		})
	}
	writes.Wait()
	return done
}

func (r *Redis) append(ctx context.Context, post Post) Appended {
	reply, err := r.scripts.run(ctx, appendScript, boxKey(post.Box),
		post.Message, Weight(post.Message), r.limits.BoxBytes, r.limits.lifetimeOf(post).Milliseconds(), newEpoch(), post.Keep).Int64Slice()
	switch {
	case err != nil:
		return Appended{Err: writeFailure(err)}
	case len(reply) == 0:
		return Appended{Err: ErrBoxFull}
	}
	dropped, before, lifeLeft := int(reply[0]), int(reply[1]), time.Duration(reply[2])*time.Millisecond
	return r.limits.appended(post, before, dropped, lifeLeft)
}

func writeFailure(err error) error {
	if redis.IsOOMError(err) {
		return ErrStoreFull
	}
	return fmt.Errorf("redis: %w", err)
}

// Read implements Store.
func (r *Redis) Read(ctx context.Context, box Box, after Cursor, size PageSize) (Page, error) {
	reply, err := r.scripts.run(ctx, readScript, boxKey(box),
		after.epoch, after.count, size.Messages, size.Bytes).StringSlice()
	if err != nil {
		return Page{}, fmt.Errorf("redis: %w", err)
	}
	if len(reply) == 0 {
		return Page{}, nil
	}
	page := Page{Next: ParseCursor(reply[0])}
	for _, message := range reply[1:] {
		page.Messages = append(page.Messages, []byte(message))
	}
	return page, nil
}

// Watch implements Store.
func (r *Redis) Watch(boxes ...Box) (*Watcher, func()) { return r.subscriber.watch(boxes) }

// Spend implements Store.
func (r *Redis) Spend(ctx context.Context, client string, budget Budget, units int) (time.Duration, error) {
	refill := max(budget.Refill.Microseconds(), 1)
	wait, err := r.scripts.run(ctx, spendScript, keyPrefix+budget.Name+":"+client,
		int64(units)*refill, int64(budget.Burst)*refill).Int64()
	if err != nil {
		return 0, fmt.Errorf("redis: %w", err)
	}
	return time.Duration(wait) * time.Microsecond, nil
}

// Ping implements Store. It writes, since a Redis that is out of memory still answers.
func (r *Redis) Ping(ctx context.Context) error {
	if err := r.client.Set(ctx, keyPrefix+"health", "", time.Second).Err(); err != nil {
		return writeFailure(err)
	}
	return nil
}

var policyLine = regexp.MustCompile(`(?m)^maxmemory_policy:(\S+)`)

// Eviction implements Store. It asks INFO, since managed services refuse CONFIG. Every key here
// has an expiry, so the volatile policies spare none.
func (r *Redis) Eviction(ctx context.Context) (string, error) {
	info, err := r.client.Info(ctx, "memory").Result()
	if err != nil {
		return "", fmt.Errorf("redis: %w", err)
	}
	switch line := policyLine.FindStringSubmatch(info); {
	case line == nil:
		return "", errors.New("redis: INFO memory has no maxmemory_policy")
	case line[1] == "noeviction":
		return "", nil
	default:
		return line[1], nil
	}
}

// Close implements Store.
func (r *Redis) Close() error { return errors.Join(r.subscriber.close(), r.client.Close()) }
