package p2p

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"sealedmove/p2p/internal/rtc"
	"sealedmove/p2p/internal/wire"
)

// code is one of the two texts by which two devices connect with no mailbox.
type code struct {
	reply bool
	// invite names the game. The offer hands it over, and the reply repeats it.
	invite      wire.Secret
	description rtc.Compact
	// answers is the tag of the offer that a reply is for. It follows as a word of its own, which the first release neither writes nor reads.
	answers string
}

const checksumSize, tagLength, tagMark = 3, 4, "~"

// tagOf names the attempt that a description belongs to, whatever its role.
func tagOf(description rtc.Compact) string {
	sum := wire.Sum("code tag", []byte(description.Password()))
	return base64.RawURLEncoding.EncodeToString(sum[:])[:tagLength]
}

func (c code) replyWith(description rtc.Compact) code {
	return code{reply: true, invite: c.invite, description: description, answers: tagOf(c.description)}
}

func (c code) String() string {
	w := c.description.Append(wire.Writer(nil).U8(wire.Version).Bool(c.reply).Fixed(c.invite[:]))
	sum := wire.Sum("code", w)
	text := base64.RawURLEncoding.EncodeToString(w.Fixed(sum[:checksumSize]))
	if c.answers != "" {
		text += tagMark + c.answers
	}
	return text
}

// readCode takes the longest word of text, so a code may come inside a link or a message.
func readCode(text string) (code, error) {
	word := slices.MaxFunc(append(base64Words(text), ""), func(a, b string) int { return len(a) - len(b) })
	data, err := base64.RawURLEncoding.DecodeString(word)
	end := max(len(data)-checksumSize, 0)
	if sum := wire.Sum("code", data[:end]); err != nil || !slices.Equal(sum[:checksumSize], data[end:]) {
		return code{}, fmt.Errorf("%w: it is cut short or mistyped", ErrBadCode)
	}
	r := wire.NewReader(data[:end])
	if version := r.U8(); version != wire.Version {
		return code{}, fmt.Errorf("%w: %w", ErrVersion, wire.VersionError{Theirs: uint16(version)})
	}
	c := code{reply: r.Bool(), invite: r.Secret(), description: rtc.ReadCompact(r)}
	if r.Close() != nil {
		return code{}, fmt.Errorf("%w: it is damaged", ErrBadCode)
	}
	if _, rest, tagged := strings.Cut(text, word+tagMark); tagged && len(rest) >= tagLength {
		c.answers = rest[:tagLength]
	}
	return c, nil
}

// parseCode reads a code that must be a reply, or must not be.
func parseCode(text string, reply bool) (code, error) {
	c, err := readCode(text)
	switch {
	case err != nil:
		return code{}, err
	case c.reply && !reply:
		return code{}, fmt.Errorf("%w: this is a reply, which belongs on the device that made the first code", ErrBadCode)
	case reply && !c.reply:
		return code{}, fmt.Errorf("%w: this is a first code, not the other device's reply to one", ErrBadCode)
	}
	return c, nil
}
