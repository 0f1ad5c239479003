// Package rtc is a direct link: one WebRTC data channel, with the pings that tell whether it
// works. A peer that is killed or cut off raises no event, and sending to it still succeeds.
package rtc

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/pion/webrtc/v4"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

const (
	pingEvery = time.Second
	// pongLimit is how long a ping may go unanswered before the link stops counting.
	pongLimit = 2 * time.Second
	// maxBuffered bounds what waits for a peer that does not read.
	maxBuffered = 1 << 20
	// A ping or pong is its mark and eight bytes, shorter than any frame.
	pingSize   = 9
	ping, pong = 1, 2
)

// Options configure a link. The handlers must not block.
type Options struct {
	Servers []mail.ICEServer
	// Patient has the first description wait for the servers. Otherwise what they give late is for Grown.
	Patient bool
	// Loopback keeps a native link on this machine.
	Loopback bool
	Frame    func(*Link, []byte)
	// Wake is called on pings and pongs, which a hidden tab gets even while its timers are held back.
	Wake func()
}

// Link is one attempt at a connection. A new attempt is a new Link, as an ICE restart gives no candidates in browsers.
type Link struct {
	connection *webrtc.PeerConnection
	channel    *webrtc.DataChannel
	options    Options
	created    time.Time

	mu             sync.Mutex
	open, answered bool
	// pinged is when the last ping went, and owed when the oldest unanswered one did, or zero. Both count from created.
	pinged, owed time.Duration
	rtt          time.Duration
	// described means that otherReach is known. ownReach is that of the description last given out.
	described            bool
	ownReach, otherReach Reach
	path                 Path
	looking              bool
	looked               time.Duration

	// accepting is held while the browser takes a description, and guards those that it has.
	accepting sync.Mutex
	accepted  []string
}

// Dial starts a link, and returns the description for the other side: an offer, or the answer to the given one.
func Dial(ctx context.Context, options Options, offer string) (*Link, string, error) {
	if !Available() {
		return nil, "", errors.New("this browser has no WebRTC")
	}
	var config webrtc.Configuration
	for _, s := range options.Servers {
		server := webrtc.ICEServer{URLs: s.URLs}
		if s.Username != "" {
			server.Username, server.Credential = s.Username, s.Credential
		}
		config.ICEServers = append(config.ICEServers, server)
	}
	connection, err := newConnection(config, options.Loopback)
	if err != nil {
		return nil, "", fmt.Errorf("WebRTC does not start: %w", err)
	}
	l := &Link{connection: connection, options: options, created: time.Now()}
	sdp, err := l.describe(ctx, offer)
	if err != nil {
		l.Close()
		return nil, "", fmt.Errorf("WebRTC does not connect: %w", err)
	}
	return l, sdp, nil
}

func (l *Link) describe(ctx context.Context, offer string) (sdp string, err error) {
	// Both sides make the same channel, which saves a round trip.
	if l.channel, err = l.connection.CreateDataChannel("game", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))}); err != nil {
		return "", err
	}
	l.channel.OnOpen(l.opened)
	l.channel.OnMessage(func(m webrtc.DataChannelMessage) { l.receive(m.Data) })
	var description webrtc.SessionDescription
	if offer == "" {
		description, err = l.connection.CreateOffer(nil)
	} else if err = l.setRemote(webrtc.SDPTypeOffer, offer); err == nil {
		description, err = l.connection.CreateAnswer(nil)
	}
	if err != nil {
		return "", err
	}
	return l.gather(ctx, description)
}

// Age is the time since the link was dialled.
func (l *Link) Age() time.Duration { return time.Since(l.created) }

// Servers are those that the link was given.
func (l *Link) Servers() []mail.ICEServer { return l.options.Servers }

// Failed reports whether the link has given up looking for the other side.
func (l *Link) Failed() bool {
	return l.connection.ICEConnectionState() == webrtc.ICEConnectionStateFailed
}

// Lost reports whether a link that was up has been given up. Chromium's ICE state never says so.
func (l *Link) Lost() bool {
	return l.connection.ConnectionState() == webrtc.PeerConnectionStateFailed
}

func (l *Link) opened() {
	l.mu.Lock()
	l.open = true
	l.mu.Unlock()
	l.Ping()
}

func (l *Link) receive(data []byte) {
	switch {
	case len(data) > wire.MaxFrame:
	case len(data) != pingSize:
		l.options.Frame(l, data)
	case data[0] == ping:
		l.opened()
		l.Send(append([]byte{pong}, data[1:]...))
		l.options.Wake()
	case data[0] == pong:
		l.mu.Lock()
		if sent := time.Duration(binary.BigEndian.Uint64(data[1:])); 0 < sent && sent <= l.pinged {
			l.answered, l.owed, l.rtt = true, 0, time.Since(l.created)-sent
		}
		l.mu.Unlock()
		l.options.Wake()
	}
}

// Ping sends a ping if one is due. The caller calls it several times a second.
func (l *Link) Ping() {
	l.mu.Lock()
	now := max(time.Since(l.created), 1)
	due := l.open && (l.pinged == 0 || !l.answered && now-l.pinged >= pingEvery/5 || now-l.pinged >= pingEvery)
	if due {
		if l.pinged = now; l.owed == 0 {
			l.owed = now
		}
	}
	l.mu.Unlock()
	if due {
		l.Send(binary.BigEndian.AppendUint64([]byte{ping}, uint64(now)))
	}
}

// Counts reports whether the other side answers pings, and how quickly it last did.
func (l *Link) Counts() (counts bool, rtt time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.answered && (l.owed == 0 || time.Since(l.created)-l.owed < pongLimit), l.rtt
}

// Send sends a frame if it can. Nothing depends on it: what is lost is missed in a heartbeat and sent again.
func (l *Link) Send(frame []byte) {
	if l.channel.ReadyState() == webrtc.DataChannelStateOpen && l.channel.BufferedAmount() < maxBuffered {
		_ = l.channel.Send(frame)
	}
}

// Close gives what was sent a moment to leave, and ends the link.
func (l *Link) Close() {
	for range 25 {
		if counts, _ := l.Counts(); !counts || l.channel.BufferedAmount() == 0 {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	if l.channel != nil {
		_ = l.channel.Close() // In the browser, this frees the handlers.
	}
	_ = l.connection.Close()
}
