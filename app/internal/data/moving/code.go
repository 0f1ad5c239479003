package moving

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"strings"
)

// Code is the secret of one move: codePrefix and 16 bytes in unpadded base64url. The prefix tells
// it from an invite, and has the version.
type Code string

const codePrefix = "move1-"

type secret = [16]byte

// ErrBadCode is ParseCode's answer.
var ErrBadCode = errors.New("the link is cut short or damaged; copy it again from the first device")

func newCode() Code {
	var random secret
	rand.Read(random[:])
	return Code(codePrefix + base64.RawURLEncoding.EncodeToString(random[:]))
}

// ParseCode finds a move's code in a pasted link or code, and forgives what stands around it.
func ParseCode(text string) (Code, error) {
	_, rest, _ := strings.Cut(text, codePrefix)
	length := base64.RawURLEncoding.EncodedLen(len(secret{}))
	encoded := rest[:min(len(rest), length)]
	if data, err := base64.RawURLEncoding.Strict().DecodeString(encoded); err != nil || len(data) != len(secret{}) {
		return "", ErrBadCode
	}
	return Code(codePrefix + encoded), nil
}

// Href is the route at which a device takes the move.
func (c Code) Href() string { return "#/move/" + string(c) }

func (c Code) secret() (s secret) {
	data, _ := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(string(c), codePrefix)) // ParseCode has checked it.
	copy(s[:], data)
	return s
}

// id names the move in keys. It does not give away the code.
func (c Code) id() string {
	sum := sha256.Sum256([]byte(c))
	return hex.EncodeToString(sum[:12])
}
