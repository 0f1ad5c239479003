package serve

import (
	"cmp"
	"flag"
	"fmt"
	"net/mail"
	"net/netip"
	"net/url"
	"strings"

	"github.com/caddyserver/certmagic"
	"golang.org/x/net/idna"

	"sealedmove/cmd/internal/cli"
)

// httpsFlags say where the certificate comes from: from two files, from an authority, or nowhere.
type httpsFlags struct {
	certFile, keyFile string
	// domain is in lower-case ASCII once check has passed.
	domain                        string
	directory, email, httpAddress string
}

func addHTTPSFlags(flags *flag.FlagSet) *httpsFlags {
	f := new(httpsFlags)
	flags.StringVar(&f.certFile, "tls-cert", "", "serve HTTPS with the certificate chain in this PEM `FILE`, which is read again when it changes")
	flags.StringVar(&f.keyFile, "tls-key", "", "the certificate's private key, a PEM `FILE`")
	flags.StringVar(&f.domain, "domain", "", "serve HTTPS at this `NAME`, with certificates from Let's Encrypt, whose terms you accept by this")
	flags.StringVar(&f.directory, "acme-directory", "", "with -domain, the ACME directory `URL` of another authority")
	flags.StringVar(&f.email, "acme-email", "", "with -domain, an `ADDRESS` at which the authority may write to you")
	flags.StringVar(&f.httpAddress, "http-addr", "", "with -domain, redirect plain HTTP at `HOST:PORT`, or off (default: port 80, if it can be had)")
	return f
}

// check refuses flags that do not go together, and values that an authority would refuse.
func (f *httpsFlags) check(flags *flag.FlagSet) error {
	wrong := func(format string, args ...any) error {
		return fmt.Errorf("%w: %s", cli.ErrUsage, fmt.Sprintf(format, args...))
	}
	if !isGiven(flags, "domain") {
		for _, name := range []string{"acme-directory", "acme-email", "http-addr"} {
			if isGiven(flags, name) {
				return wrong("-%s needs -domain", name)
			}
		}
		if (f.certFile == "") != (f.keyFile == "") {
			return wrong("-tls-cert and -tls-key go together")
		}
		return nil
	}
	if f.certFile != "" || f.keyFile != "" {
		return wrong("-domain gets its own certificate, so it does not go with -tls-cert and -tls-key")
	}
	name, fault := parseDomain(f.domain)
	if fault == "" && f.directory == "" && !certmagic.SubjectQualifiesForPublicCert(name) {
		fault = "is not a public name, so Let's Encrypt cannot certify it"
	}
	if fault != "" {
		return wrong("-domain %q %s; give a name such as chess.example.org", f.domain, fault)
	}
	f.domain, f.directory = name, cmp.Or(f.directory, certmagic.LetsEncryptProductionCA)
	if directory, err := url.Parse(f.directory); err != nil || directory.Scheme != "https" || directory.Host == "" {
		return wrong("-acme-directory %q is not an https:// URL", f.directory)
	}
	if contact, err := mail.ParseAddress(f.email); f.email != "" && (err != nil || contact.Address != f.email) {
		return wrong("-acme-email %q is not an address such as you@example.org", f.email)
	}
	return nil
}

// parseDomain returns the name as a certificate has it, or else what is wrong with it.
func parseDomain(text string) (name, fault string) {
	_, notAnAddress := netip.ParseAddr(strings.Trim(text, "[]"))
	name, err := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true)).ToASCII(strings.TrimSuffix(text, "."))
	switch {
	case text == "":
		return "", "is empty"
	case strings.Contains(text, "/"):
		return "", "is a URL"
	case notAnAddress == nil:
		return "", "is an IP address"
	case strings.Contains(text, "*"):
		return "", "is a wildcard"
	case strings.Contains(text, ":"):
		return "", "has a port, which belongs in -addr"
	case strings.ContainsAny(text, ", "):
		return "", "is more than one name"
	case err != nil || strings.HasSuffix(name, "."):
		return "", "is not a valid name"
	case !strings.Contains(name, "."):
		return "", "has no dot"
	}
	return name, ""
}
