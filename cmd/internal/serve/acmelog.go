package serve

import (
	"log/slog"
	"strings"

	"github.com/mholt/acmez/v3/acme"
	"go.uber.org/zap/zapcore"
)

// acmeFailures is CertMagic's logger. It passes on the one line that ends each failed attempt, with a remedy.
// The library's other lines repeat that one, or name the addresses of clients.
type acmeFailures struct{ log *slog.Logger }

// failureLines has the library's messages, and the server's for them.
var failureLines = map[string]string{
	"will retry": "no certificate yet, so browsers cannot connect; trying again later",
	"job failed": "the certificate is not renewed; trying again later",
}

func (acmeFailures) Enabled(level zapcore.Level) bool    { return level >= zapcore.ErrorLevel }
func (f acmeFailures) With([]zapcore.Field) zapcore.Core { return f }
func (acmeFailures) Sync() error                         { return nil }

func (f acmeFailures) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if failureLines[entry.Message] == "" {
		return checked
	}
	return checked.AddCore(entry, f)
}

func (f acmeFailures) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	for _, field := range fields {
		if err, ok := field.Interface.(error); ok {
			f.log.Error(failureLines[entry.Message], "cause", err.Error(), "remedy", remedyForACME(err.Error()))
		}
	}
	return nil
}

// remedyForACME goes by the error's text, since the library does not keep the type of a renewal's.
func remedyForACME(cause string) string {
	// Authorities differ in which of three problems they report for a challenge that does not arrive.
	const reachHere = "Check that the name's A and AAAA records hold only this machine's public addresses, " +
		"that the firewall and the router let TCP port 443 or 80 in, and that no other server, proxy or CDN answers there."
	for _, known := range []struct{ sign, remedy string }{
		{acme.ProblemTypeDNS, "Give the name an A or AAAA record with this machine's public address. A new record can take some minutes to be seen."},
		{acme.ProblemTypeConnection, reachHere},
		{acme.ProblemTypeUnauthorized, reachHere},
		{acme.ProblemTypeTLS, reachHere},
		{acme.ProblemTypeCAA, "Allow this authority in the name's CAA record."},
		{acme.ProblemTypeRateLimited, "Wait until the time that the authority names. Keep the certificates' folder, so that a restart needs no new one."},
		{acme.ProblemTypeRejectedIdentifier, "The authority does not certify this name. Give -domain another that you own."},
		{acme.ProblemTypeInvalidContact, "Give -acme-email a real address, or leave it out."},
		{acme.ProblemTypeExternalAccountRequired, "This authority needs an account made elsewhere. Get the certificate with its own client, and use -tls-cert."},
		{acme.ProblemTypeNamespace, "The cause is the authority's own. See its status page, if it lasts."},
		{"x509:", "Install the system's root certificates (ca-certificates), and check the clock. For a private authority, name its root in SSL_CERT_FILE."},
		{"performing request", "Check that this machine can look up and reach the authority over HTTPS, and any -acme-directory."},
	} {
		if strings.Contains(cause, known.sign) {
			return known.remedy
		}
	}
	return "Check that the certificates' folder can be written and its disk has room, and that any -acme-directory is an ACME directory."
}
