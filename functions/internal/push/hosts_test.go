package push

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheVendorsHostsAreAdmittedByDefault(t *testing.T) {
	for endpoint, want := range map[string]bool{
		"https://fcm.googleapis.com/fcm/send/a:b":              true,
		"https://updates.push.services.mozilla.com/wpush/v2/a": true,
		"https://web.push.apple.com/a":                         true,
		"https://wns2-par02p.notify.windows.com/w/?token=a%2b": true,

		"http://fcm.googleapis.com/a":                   false,
		"https://fcm.googleapis.com:8443/a":             false,
		"https://fcm.googleapis.com./a":                 false,
		"https://user@fcm.googleapis.com/a":             false,
		"https://fcm.googleapis.com@other.invalid/a":    false,
		`https://other.invalid\@fcm.googleapis.com/a`:   false,
		"https://fcm.googleapis.com.other.invalid/a":    false,
		"https://other.invalid/fcm.googleapis.com":      false,
		"https://other.invalid#.push.apple.com":         false,
		"https://other.invalid?.notify.windows.com":     false,
		"https://storage.googleapis.com/a":              false,
		"https://a.fcm.googleapis.com/a":                false,
		"https://notpush.apple.com/a":                   false,
		"https://.notify.windows.com/a":                 false,
		"https:fcm.googleapis.com":                      false,
		"//fcm.googleapis.com/a":                        false,
		"https://127.0.0.1/a":                           false,
		"https://fcm.googleapis.com\n.other.invalid/a":  false,
		"https://fcm.googleapis.com%2e.other.invalid/a": false,
		"": false,
	} {
		_, ok := Hosts(nil).Admit(endpoint)
		assert.Equal(t, want, ok, endpoint)
	}
}

func TestAListOfHostsReplacesTheVendors(t *testing.T) {
	hosts := Hosts{"https://push.invalid:8443"}
	assert.NoError(t, hosts.Check())
	for endpoint, want := range map[string]bool{
		"https://push.invalid:8443/a": true, "https://push.invalid/a": false, "https://fcm.googleapis.com/a": false,
	} {
		_, ok := hosts.Admit(endpoint)
		assert.Equal(t, want, ok, endpoint)
	}
}

func TestADigestNamesTheSubscriptionAndNotItsSpelling(t *testing.T) {
	digest := func(endpoint string) string {
		digest, _ := Hosts(nil).Admit(endpoint)
		return digest
	}
	assert.Equal(t, digest("https://web.push.apple.com/a"), digest("https://web.push.apple.com/%61?token=1#2"))
	assert.NotEqual(t, digest("https://web.push.apple.com/a"), digest("https://web.push.apple.com/b"))
	assert.NotEqual(t, digest("https://a.notify.windows.com/w/?token=a"), digest("https://a.notify.windows.com/w/?token=b"))
}
