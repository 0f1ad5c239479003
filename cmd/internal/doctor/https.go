package doctor

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/http"
	"time"
)

const useHTTPS = "Run 'sealedmove serve -domain NAME', or turn on HTTPS at the host or the proxy."

// checkHTTPS judges the site's connection, and the mailbox's if it has another.
func (e *exam) checkHTTPS(context.Context) []finding {
	home, err := e.page()
	if isTLSFault(err) {
		return []finding{explainTLS(e.target.Host, err)}
	}
	if err != nil {
		return []finding{skip("This needs a site that answers.")}
	}
	var findings []finding
	if home != nil {
		findings = append(findings, judgeConnection(home.answer, time.Now()))
		if originOf(home.mailbox) == originOf(home.url) {
			return findings
		}
		if home.url.Scheme == "https" && !isSecure(home.mailbox) {
			return append(findings, fail("The page names the mailbox %s, and browsers let no HTTPS page call plain HTTP.", home.mailbox).
				fix("Give the mailbox HTTPS, and build the site again with 'make site MAILBOX=https://…'."))
		}
	}
	switch mail := e.mailbox(); {
	case isTLSFault(mail.err):
		return append(findings, explainTLS(mail.url.Host, mail.err))
	case mail.health.status == 0:
		return append(findings, skip("The mailbox's connection needs a mailbox that answers."))
	default:
		return append(findings, judgeConnection(mail.health, time.Now()))
	}
}

func judgeConnection(got answer, now time.Time) finding {
	host := got.url.Host
	if got.certificate == nil && isSecure(got.url) {
		return pass("%s is plain HTTP on this machine, which browsers treat as secure.", host)
	}
	if got.certificate == nil {
		return warn("%s is plain HTTP. Games work, but the app cannot be installed, work offline or notify, and the network can change its code.", host).fix(useHTTPS)
	}
	// Clients renew with about a third of the lifetime left, so a fifth means that renewing has failed for a while.
	end := got.certificate.NotAfter
	if end.Sub(now) < min(end.Sub(got.certificate.NotBefore)/5, 21*24*time.Hour) {
		return warn("The certificate of %s ends soon, at %s UTC.", host, end.UTC().Format(time.DateTime)).
			fix("Renew it. With -domain, the server's log says why that has failed.")
	}
	return pass("The certificate of %s is trusted, and lasts until %s.", host, end.UTC().Format(time.DateOnly))
}

func isTLSFault(err error) bool {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	operation, _ := errors.AsType[*net.OpError](err)
	// crypto/tls reports the other side's alert under this name.
	alerted := operation != nil && operation.Op == "remote error"
	return untrusted || notTLS || alerted || errors.Is(err, http.ErrSchemeMismatch)
}

func explainTLS(host string, err error) finding {
	remedy := "Check that this port serves HTTPS for this name. With -domain, the server's log says why it has no certificate yet."
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		remedy = "Serve the whole chain (fullchain.pem) from an authority that browsers trust, as -domain does. To check with a private authority, name its file in SSL_CERT_FILE."
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		remedy = "Open the site by a name that the certificate has, or get a certificate for this one."
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		remedy = "Renew the certificate, and check this machine's clock. With -domain, the server's log says why renewing has failed."
	}
	return fail("Browsers refuse the connection to %s: %v.", host, err).fix(remedy)
}
