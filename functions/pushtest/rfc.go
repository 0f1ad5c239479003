package pushtest

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"time"
)

var (
	errOtherKey = errors.New("it is signed with another key than the subscription's")

	vapidHeader = regexp.MustCompile(`^vapid t=(([\w-]+)\.([\w-]+))\.([\w-]{86}), ?k=([\w-]+)$`)
	contact     = regexp.MustCompile(`^(mailto:[^:@]+@.+|https://.+)$`)
)

// decode returns what it can of base64url. Whatever is missing fails a later check.
func decode(text string) []byte {
	data, _ := base64.RawURLEncoding.DecodeString(text)
	return data
}

// checkVAPID checks an Authorization header, and returns its token's subject.
func checkVAPID(authorization, origin, serverKey string) (string, error) {
	parts := vapidHeader.FindStringSubmatch(authorization)
	if parts == nil {
		return "", errors.New("it has no vapid authorization")
	}
	signed, signature, keyText := sha256.Sum256([]byte(parts[1])), decode(parts[4]), parts[5]
	var header struct{ Alg string }
	var claims struct {
		Aud, Sub string
		Exp      int64
	}
	key, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), decode(keyText))
	if err := errors.Join(err, json.Unmarshal(decode(parts[2]), &header), json.Unmarshal(decode(parts[3]), &claims)); err != nil {
		return "", err
	}
	switch left := time.Until(time.Unix(claims.Exp, 0)); {
	case header.Alg != "ES256" || !ecdsa.Verify(key, signed[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])):
		return "", errors.New("its token has no valid ES256 signature")
	case claims.Aud != origin:
		return "", fmt.Errorf("its token is for %q", claims.Aud)
	case left <= 0 || left > 24*time.Hour:
		return "", errors.New("its token does not expire within the next 24 hours")
	case !contact.MatchString(claims.Sub):
		return "", fmt.Errorf("its subject %q is no mailto: or https: contact", claims.Sub)
	case keyText != serverKey:
		return "", errOtherKey
	}
	return claims.Sub, nil
}

// decrypt opens a body of one record, which follows a salt, the record size and the sender's public key.
func decrypt(body []byte, private *ecdh.PrivateKey, auth []byte) ([]byte, error) {
	const saltEnd, keyStart, keyEnd = 16, 21, 86
	if len(body) < keyEnd || body[keyStart-1] != keyEnd-keyStart || len(body)-keyEnd > int(binary.BigEndian.Uint32(body[saltEnd:])) {
		return nil, errors.New("its body is not one aes128gcm record")
	}
	salt, senderKey := body[:saltEnd], body[keyStart:keyEnd]
	sender, err := ecdh.P256().NewPublicKey(senderKey)
	if err != nil {
		return nil, err
	}
	// With a valid point and these fixed lengths, none of the steps up to Open can fail.
	shared, _ := private.ECDH(sender)
	material, _ := hkdf.Key(sha256.New, shared, auth, "WebPush: info\x00"+string(private.PublicKey().Bytes())+string(senderKey), 32)
	key, _ := hkdf.Key(sha256.New, material, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, material, salt, "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	gcm, _ := cipher.NewGCM(block)
	padded, err := gcm.Open(nil, nonce, body[keyEnd:], nil)
	if err != nil {
		return nil, err
	}
	message, isLast := bytes.CutSuffix(bytes.TrimRight(padded, "\x00"), []byte{2})
	if !isLast {
		return nil, errors.New("its record lacks the delimiter of a last one")
	}
	return message, nil
}
