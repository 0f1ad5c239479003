package ice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// renewAfter is how long all players share one set of credentials, and retryAfter the pause after a failure.
	renewAfter, retryAfter = time.Hour, 30 * time.Second
	// issuedLifetime leaves a whole Lifetime to the last player who gets a set.
	issuedLifetime = Lifetime + renewAfter
	// lastUse is how long before its end a set is withdrawn. The app keeps an answer for five minutes.
	lastUse        = 10 * time.Minute
	maxAnswerBytes = 16 << 10
)

// errUnreachable stands in public for a network's error, which names hosts and addresses.
var errUnreachable = errors.New("it cannot be reached, or is too slow")

// API gets servers and their credentials from Cloudflare's generate-ice-servers, or from anything that answers as it does.
type API struct {
	url, token string
	client     *http.Client
	log        *slog.Logger

	// mu is held during a request, so that those who ask meanwhile share it.
	mu            sync.Mutex
	servers       []Server
	due, withdraw time.Time
	failure       error
}

// NewAPI returns a client that follows no redirect, gives each request the time limit, and logs each failure.
func NewAPI(url, token string, limit time.Duration, log *slog.Logger) *API {
	return &API{url: url, token: token, log: log, client: &http.Client{
		Timeout:       limit,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Servers returns the newest servers whose credentials still hold, which callers must not change. If the latest
// request failed it also says why, in words that anyone may read.
//
// It renews them in the caller's time, since a serverless instance is frozen between requests.
func (a *API) Servers(ctx context.Context, now time.Time) ([]Server, error) {
	now = now.Round(0) // The vendor goes by the wall clock, which also runs while this process is frozen.
	a.mu.Lock()
	defer a.mu.Unlock()
	if !now.Before(a.due) {
		a.renew(context.WithoutCancel(ctx), now) // One caller who hangs up must not fail it for all.
	}
	if now.After(a.withdraw) {
		return nil, a.failure
	}
	return a.servers, a.failure
}

func (a *API) renew(ctx context.Context, now time.Time) {
	servers, err := a.request(ctx)
	if err == nil {
		a.servers, a.failure, a.due, a.withdraw = servers, nil, now.Add(renewAfter), now.Add(issuedLifetime-lastUse)
		return
	}
	a.log.ErrorContext(ctx, "the TURN API failed", "cause", err.Error())
	if errors.Is(err, errUnreachable) {
		err = errUnreachable
	}
	a.failure, a.due = err, now.Add(retryAfter)
}

// request returns no error that holds the token, the URL's path or the answer's body.
func (a *API) request(ctx context.Context) ([]Server, error) {
	body := fmt.Sprintf(`{"ttl":%d}`, int(issuedLifetime.Seconds()))
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, a.url, strings.NewReader(body))
	if err != nil {
		return nil, unreachable(err)
	}
	request.Header.Set("Authorization", "Bearer "+a.token)
	request.Header.Set("Content-Type", "application/json")
	answer, err := a.client.Do(request)
	if err != nil {
		return nil, unreachable(err)
	}
	defer func() { _ = answer.Body.Close() }()
	if answer.StatusCode != http.StatusCreated && answer.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answered with status %d", answer.StatusCode)
	}
	content, err := io.ReadAll(io.LimitReader(answer.Body, maxAnswerBytes))
	if err != nil {
		return nil, unreachable(err)
	}
	var settings Settings
	if json.Unmarshal(content, &settings) != nil {
		return nil, errors.New(`its answer is not {"iceServers":[…]} within 16 KiB`)
	}
	return usableServers(settings.Servers)
}

func unreachable(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return fmt.Errorf("%w: %w", errUnreachable, err)
}

// usableServers leaves out what would spoil the list for a player. Browsers block port 53, which Cloudflare may name.
func usableServers(offered []Server) (usable []Server, err error) {
	for _, server := range offered {
		anonymous := server.Username == "" || server.Credential == ""
		server.URLs = slices.DeleteFunc(server.URLs, func(url string) bool {
			address, _, _ := strings.Cut(url, "?")
			return !Usable(url) || strings.HasSuffix(address, ":53") || (anonymous && isTURN(url))
		})
		if len(server.URLs) > 0 {
			usable = append(usable, server)
		}
	}
	if !slices.ContainsFunc(usable, func(server Server) bool { return slices.ContainsFunc(server.URLs, isTURN) }) {
		return nil, errors.New("its answer has no usable TURN server")
	}
	return usable, nil
}
