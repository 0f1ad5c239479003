package functions

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"sealedmove/functions/internal/push"
	"sealedmove/functions/internal/store"
)

// Config holds a mailbox's settings. Each field's comment names its environment variable, and its
// zero value is the default.
type Config struct {
	// RedisURL (REDIS_URL) picks the shared store. Without it, boxes live in this process.
	RedisURL string
	// Data, from datadir.Open, makes this process's boxes outlast it, and has a PushKey of its own.
	// The Handler closes it, even if it fails to start.
	Data store.Archive
	// STUN (STUN_URLS) and TURN (TURN_URLS) are the ICE servers offered to players.
	STUN, TURN []string
	// TURNSecret (TURN_SECRET) is shared with the TURN server, and signs short-lived credentials.
	TURNSecret string
	// TURNUsername (TURN_USERNAME) and TURNPassword (TURN_PASSWORD) are fixed credentials for TURN, in place of TURNSecret's.
	TURNUsername, TURNPassword string
	// TURNAPIURL (TURN_API_URL) is Cloudflare's generate-ice-servers for one key, and TURNAPIToken (TURN_API_TOKEN)
	// that key's token. The API gives servers and their credentials, in place of TURN.
	TURNAPIURL, TURNAPIToken string
	// OwnICE names the servers that run beside the mailbox, for a client that reached it at host, which
	// has no port. They are offered where STUN or TURN is empty, the latter with TURNSecret's credentials.
	OwnICE func(host string) (stun, turn []string)
	// PushKey (VAPID_PRIVATE_KEY) signs notifications. With neither this nor Data, none are sent.
	PushKey string
	// PushSubject (VAPID_SUBJECT) is a mailto: or https: contact for the push services, by default the mailbox's own host.
	PushSubject string
	// PushHosts (PUSH_HOSTS) are the origins of the push services to send to, in place of the browser vendors'.
	PushHosts []string
	// TrustedProxies (TRUSTED_PROXIES) is how many proxies in front append to X-Forwarded-For.
	// With none, that header is ignored.
	TrustedProxies int
	// RequestsPerSecond (RATE_LIMIT) is each address's steady rate, by default 100.
	RequestsPerSecond int
	// MemoryMiB (MEMORY_MIB) caps the boxes of this process, with or without Data, by default at 256.
	MemoryMiB int
	// NoLobby (LOBBY=off) refuses the routes of the open lobby.
	NoLobby bool
	// Log (at the level LOG_LEVEL) gets refusals at info and other requests at debug. Nil is silent.
	Log *slog.Logger
}

// maxSetting keeps the sums made from a numeric setting far from overflow.
const maxSetting = 1_000_000

// ConfigFromEnv reads the settings from the environment. The log goes to logTo as lines of JSON.
func ConfigFromEnv(logTo io.Writer) (Config, error) {
	config := Config{
		RedisURL:     os.Getenv("REDIS_URL"),
		STUN:         splitList(os.Getenv("STUN_URLS")),
		TURN:         splitList(os.Getenv("TURN_URLS")),
		TURNSecret:   os.Getenv("TURN_SECRET"),
		TURNUsername: os.Getenv("TURN_USERNAME"),
		TURNPassword: os.Getenv("TURN_PASSWORD"),
		TURNAPIURL:   os.Getenv("TURN_API_URL"),
		TURNAPIToken: os.Getenv("TURN_API_TOKEN"),
		PushKey:      os.Getenv("VAPID_PRIVATE_KEY"),
		PushSubject:  os.Getenv("VAPID_SUBJECT"),
		PushHosts:    splitList(os.Getenv("PUSH_HOSTS")),
	}
	for name, field := range config.numbers() {
		if text := os.Getenv(name); text != "" {
			number, err := strconv.Atoi(text)
			if err != nil {
				return Config{}, fmt.Errorf("%s: %q is not a whole number", name, text)
			}
			*field = number
		}
	}
	lobby := os.Getenv("LOBBY")
	if config.NoLobby = lobby == "off"; !config.NoLobby && lobby != "on" && lobby != "" {
		return Config{}, fmt.Errorf("LOBBY: %q is neither on nor off", lobby)
	}
	var level slog.Level
	if text := os.Getenv("LOG_LEVEL"); text != "" && level.UnmarshalText([]byte(text)) != nil {
		return Config{}, fmt.Errorf("LOG_LEVEL: %q is none of debug, info, warn and error", text)
	}
	config.Log = slog.New(slog.NewJSONHandler(logTo, &slog.HandlerOptions{Level: level}))
	return config, config.validate()
}

func (c *Config) numbers() map[string]*int {
	return map[string]*int{"TRUSTED_PROXIES": &c.TrustedProxies, "RATE_LIMIT": &c.RequestsPerSecond, "MEMORY_MIB": &c.MemoryMiB}
}

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func (c *Config) validate() error {
	for name, number := range c.numbers() {
		if *number < 0 || *number > maxSetting {
			return fmt.Errorf("%s: %d is not between 0 and %d", name, *number, maxSetting)
		}
	}
	if c.Data != nil && c.RedisURL != "" {
		return errors.New("REDIS_URL and a data folder are two stores: choose one")
	}
	return errors.Join(c.checkICE(), c.checkPush())
}

var contactURL = regexp.MustCompile(`^(mailto:\S+@|https://)\S+$`)

func (c *Config) checkPush() error {
	if _, err := push.NewSender(c.PushKey, 0); c.PushKey != "" && err != nil {
		return fmt.Errorf("VAPID_PRIVATE_KEY: %w, such as 'sealedmove serve -new-push-key' prints", err)
	}
	if c.PushSubject != "" && !contactURL.MatchString(c.PushSubject) {
		return fmt.Errorf("VAPID_SUBJECT: %q is neither mailto:ADDRESS nor an https:// URL", c.PushSubject)
	}
	if err := push.Hosts(c.PushHosts).Check(); err != nil {
		return fmt.Errorf("PUSH_HOSTS: %w", err)
	}
	return nil
}
