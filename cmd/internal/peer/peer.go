// Package peer is the two subcommands that seat the bot or an outside engine at an online game: host
// and join. It talks to the mailbox, the other players and that engine, and stores nothing, so a game
// ends with the process. The subcommand watch follows a game from the same mailbox, with no seat.
package peer

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/outside"
	"sealedmove/engine"
	"sealedmove/engine/bot"
	"sealedmove/p2p"
)

// options are the flags that both commands have.
type options struct {
	level                 int
	name, mailbox, record string
	relay                 bool
	engine                outside.Options
	engineLevel           bot.Level
	flags                 *flag.FlagSet
	// recorded counts the records that play has written.
	recorded int
}

func (o *options) define(flags *flag.FlagSet) {
	o.flags = flags
	o.engine.Define(flags, "plays in place of the bot")
	flags.IntVar(&o.level, "bot", 4, "the bot's `level`, from 1 to 8")
	flags.StringVar(&o.name, "name", "", "the `name` that the others see (default: Computer and its level, or Engine)")
	flags.StringVar(&o.mailbox, "mailbox", "", mailboxUsage)
	flags.StringVar(&o.record, "record", "", "write the signed record to this `file` after the game; later games get -2, -3 and so on")
	flags.BoolVar(&o.relay, "relay", false, "play through the mailbox alone, which hides this machine's IP address")
}

// config checks the options, and returns what a peer of the given site runs on.
func (o *options) config(site *url.URL) (p2p.Config, error) {
	if level := bot.Level(o.level); level < bot.MinLevel || level > bot.MaxLevel {
		return p2p.Config{}, fmt.Errorf("%w: -bot must be from %d to %d", cli.ErrUsage, bot.MinLevel, bot.MaxLevel)
	}
	if o.engine.Command != "" {
		if err := o.checkEngine(); err != nil {
			return p2p.Config{}, err
		}
	}
	o.name = cmp.Or(o.name, "Computer "+strconv.Itoa(o.level))
	mailbox, err := mailboxOf(site, o.mailbox, "invite")
	return p2p.Config{Mailbox: mailbox, Store: p2p.NewMemoryStore(), RelayOnly: o.relay}, err
}

const mailboxUsage = "the mailbox's `URL` (default: api/ beside the site)"

// mailboxOf returns the URL that -mailbox gave, or else that of the site's own mailbox. The site came from that kind of link.
func mailboxOf(site *url.URL, given, link string) (string, error) {
	mailbox, err := webAddress(given)
	switch {
	case given == "" && site == nil:
		return "", fmt.Errorf("%w: give the whole %s link, or -mailbox", cli.ErrUsage, link)
	case given == "":
		mailbox = site.ResolveReference(&url.URL{Path: "api/"})
	case err != nil:
		return "", fmt.Errorf("%w: -mailbox: %w", cli.ErrUsage, err)
	}
	return mailbox.String(), nil
}

// webAddress reads the address of a site or a mailbox. One that names no page gets its closing slash.
func webAddress(text string) (*url.URL, error) {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "#")
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("%q is not an http or https address", text)
	}
	if !strings.HasSuffix(address.Path, "/") && !strings.HasSuffix(address.Path, ".html") {
		address = address.JoinPath("/")
	}
	return address, nil
}

// Host offers a game, prints its invite link as the first line, and plays it.
func Host(ctx context.Context, args []string, std cli.Streams) error {
	var o options
	var terms p2p.Terms
	flags := flag.NewFlagSet("host", flag.ContinueOnError)
	o.define(flags)
	var lobby lobbyOptions
	lobby.define(flags)
	siteText := flags.String("site", "http://127.0.0.1:8080/", "the `URL` of the site that the link opens")
	variant := flags.String("variant", "sync", "the `game`")
	clock := flags.String("clock", "none", "the `clock` in seconds: none, standard:300, regular:300, delay:300+5 or increment:180+2")
	seat := flags.String("seat", "random", "the bot's `seat`, such as white or red, or random")
	flags.StringVar(&terms.Position, "position", "", "the starting `position` (default: the game's own)")
	flags.BoolVar(&terms.Shuffled, "shuffled", false, "shuffle the back rank, in a game for two")
	if _, err := cli.Parse(flags, args, std); err != nil {
		return err
	}
	site, err := webAddress(*siteText)
	if err == nil {
		err = cmp.Or(completeTerms(&terms, *variant, *clock, *seat), lobby.check())
	}
	if err != nil {
		return fmt.Errorf("%w: %w", cli.ErrUsage, err)
	}
	config, err := o.config(site)
	if err != nil {
		return err
	}
	if lobby.wanted {
		return o.playStrangers(ctx, config, terms, lobby.games, std)
	}
	peer, err := p2p.Host(ctx, config, terms, o.name)
	if err != nil {
		return withHint(err, config)
	}
	defer peer.Close()
	fmt.Fprintf(std.Out, "%s#/join/%s\n", site, peer.View().Invite)
	fmt.Fprintln(std.Err, "Send this link to a player. The bot waits for the game to fill.")
	return o.play(ctx, peer, std)
}

func completeTerms(terms *p2p.Terms, variant, clock, seat string) (err error) {
	if terms.Variant, err = engine.VariantByID(variant); err != nil {
		return err
	}
	if terms.Clock, err = engine.ParseTimeControl(clock); err != nil {
		return err
	}
	if terms.RandomSeats = seat == "random"; terms.RandomSeats {
		return nil
	}
	var names []string
	for s := range engine.Seat(terms.Variant.Seats()) {
		if names = append(names, terms.Variant.SeatName(s)); strings.EqualFold(names[s], seat) {
			terms.HostSeat = s
			return nil
		}
	}
	return fmt.Errorf("-seat must be %s or random", strings.Join(names, ", "))
}

// Join takes a seat at the game of an invite link, and plays it.
func Join(ctx context.Context, args []string, std cli.Streams) error {
	var o options
	flags := flag.NewFlagSet("join", flag.ContinueOnError)
	o.define(flags)
	operands, err := cli.Parse(flags, args, std, "LINK")
	if err != nil {
		return err
	}
	if strings.Contains(operands[0], "/event/") {
		return o.enter(ctx, operands[0], std)
	}
	invite, err := p2p.ParseInvite(operands[0])
	if err != nil {
		return err
	}
	site, _ := webAddress(operands[0]) // A bare invite is enough with -mailbox.
	config, err := o.config(site)
	if err != nil {
		return err
	}
	peer, err := p2p.Visit(ctx, config, invite)
	if err != nil {
		return withHint(err, config)
	}
	defer peer.Close()
	if err := peer.Join(o.name); err != nil {
		return err
	}
	fmt.Fprintf(std.Err, "Joining a game of %s.\n", peer.View().Terms.Variant.Name)
	return o.play(ctx, peer, std)
}

func withHint(err error, config p2p.Config) error {
	if errors.Is(err, p2p.ErrMailbox) {
		return fmt.Errorf("%w (tried %s; -mailbox names another)", err, config.Mailbox)
	}
	return err
}
