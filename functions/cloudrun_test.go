//go:build unix

package functions

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"sealedmove/functions/internal/icetest"
	"sealedmove/functions/redistest"
)

// revision is the template of a Cloud Run service, as far as cloudrun.yaml uses it.
type revision struct {
	Metadata struct{ Annotations map[string]string }
	Spec     struct {
		Account    string `yaml:"serviceAccountName"`
		Containers [1]struct {
			Image string
			Env   []struct {
				Name, Value string
				From        struct {
					Secret struct{ Name string } `yaml:"secretKeyRef"`
				} `yaml:"valueFrom"`
			}
			Mounts []struct {
				Name string
				Path string `yaml:"mountPath"`
			} `yaml:"volumeMounts"`
		}
		Volumes []struct {
			Name   string
			Secret struct {
				Name  string `yaml:"secretName"`
				Items [1]struct{ Path string }
			}
		}
	}
}

// project is the folder in which testdata/bin/gcloud keeps its state.
type project struct {
	t      *testing.T
	folder string
}

func (p project) read(name string) string { return readText(p.t, filepath.Join(p.folder, name)) }

func (p project) write(name, content string) string {
	path := filepath.Join(p.folder, name)
	require.NoError(p.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(p.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// deploy runs the manual's first commands and then those under the heading, and returns what they have deployed.
func (p project) deploy(heading string, env ...string) revision {
	here, err := os.Getwd()
	require.NoError(p.t, err)
	p.write("functions/container/cloudrun.yaml", readText(p.t, "container/cloudrun.yaml"))
	shell := exec.CommandContext(p.t.Context(), "sh", "-euc", documented(p.t, "serverless.md", "Cloud Run")+documented(p.t, "serverless.md", heading))
	shell.Dir = p.folder
	shell.Env = append(env, "PATH="+here+"/testdata/bin:"+os.Getenv("PATH"), "CLOUD="+p.folder, "PROJECT=club", "REGION=north", "IMAGE=registry.invalid/club/mailbox")
	output, err := shell.CombinedOutput()
	require.NoError(p.t, err, "%s", output)
	var service struct{ Spec struct{ Template revision } }
	require.NoError(p.t, yaml.Unmarshal([]byte(p.read("service-north")), &service))
	return service.Spec.Template
}

// environment is what Cloud Run gives the container, which it does only if the revision's account may read each secret.
func (p project) environment(r revision) []string {
	secret := func(name string) string {
		require.Contains(p.t, p.read("grants"), name+" serviceAccount:"+r.Spec.Account+" roles/secretmanager.secretAccessor\n")
		return p.read("secret-" + name)
	}
	container := r.Spec.Containers[0]
	require.Equal(p.t, p.read("image"), container.Image)
	require.Len(p.t, container.Mounts, len(r.Spec.Volumes))
	mounted := map[string]string{}
	for i, volume := range r.Spec.Volumes {
		require.Equal(p.t, volume.Name, container.Mounts[i].Name)
		path := container.Mounts[i].Path + "/" + volume.Secret.Items[0].Path
		mounted[path] = p.write(path, secret(volume.Secret.Name))
	}
	env := []string{"K_SERVICE=mailbox"}
	for _, variable := range container.Env {
		if name := variable.From.Secret.Name; name != "" {
			variable.Value = secret(name)
		} else if path, found := mounted[variable.Value]; found {
			variable.Value = path
		}
		env = append(env, variable.Name+"="+variable.Value)
	}
	return env
}

func pemOf(kind string, content []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
}

// startMemorystore runs a Redis with a password and a certificate that no public authority knows, and tells gcloud of it.
func (p project) startMemorystore() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(p.t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(p.t, err)
	keyBytes, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(p.t, err)
	certificateFile := p.write("describe-value(serverCaCerts.cert)", pemOf("CERTIFICATE", certificate))
	options, err := redis.ParseURL(redistest.StartTLS(p.t, certificateFile, p.write("key.pem", pemOf("PRIVATE KEY", keyBytes))).URL)
	require.NoError(p.t, err)
	options.TLSConfig.RootCAs = x509.NewCertPool()
	options.TLSConfig.RootCAs.AppendCertsFromPEM([]byte(pemOf("CERTIFICATE", certificate)))
	admin, password := redis.NewClient(options), rand.Text()
	defer func() { _ = admin.Close() }()
	require.NoError(p.t, admin.ConfigSet(p.t.Context(), "requirepass", password).Err())
	host, port, _ := strings.Cut(options.Addr, ":")
	p.write("describe-value(host)", host)
	p.write("describe-value(port)", port)
	p.write("get-auth-string-value(authString)", password)
}

func testCloudRunRecipes(t *testing.T, program string) {
	t.Run("another Redis", func(t *testing.T) {
		p := project{t, t.TempDir()}
		deployed := p.deploy("With another Redis", "REDIS_URL="+redistest.Start(t).URL)
		assert.Empty(t, deployed.Metadata.Annotations)
		_, body := get(t, startServer(t, program, p.environment(deployed)...).address, "/api/health")()
		assert.JSONEq(t, `{"status":"ok"}`, body)
	})

	t.Run("Memorystore", func(t *testing.T) {
		if runtime.GOOS == "darwin" {
			t.Skip("the container runs Linux, and Go on macOS does not read SSL_CERT_FILE")
		}
		p := project{t, t.TempDir()}
		p.startMemorystore()
		deployed := p.deploy("With Memorystore")
		assert.Subset(t, strings.Fields(p.read("redis-sealedmove-north")), []string{
			"--network=default", "--redis-config=maxmemory-policy=noeviction", "--enable-auth", "--transit-encryption-mode=SERVER_AUTHENTICATION",
		})
		assert.JSONEq(t, `[{"network":"default","subnetwork":"default"}]`, deployed.Metadata.Annotations["run.googleapis.com/network-interfaces"])
		assert.Equal(t, "private-ranges-only", deployed.Metadata.Annotations["run.googleapis.com/vpc-access-egress"])

		// Redis's authority must not displace the public ones, whose folder in the image this one stands for.
		vendor := httptest.NewTLSServer(new(icetest.API))
		defer vendor.Close()
		public := filepath.Dir(p.write("certs/ca-certificates.crt", pemOf("CERTIFICATE", vendor.Certificate().Raw)))
		env := append(p.environment(deployed), "SSL_CERT_DIR="+public, "TURN_API_URL="+vendor.URL+icetest.Path, "TURN_API_TOKEN="+icetest.Token)
		_, body := get(t, startServer(t, program, env...).address, "/api/health")()
		assert.JSONEq(t, `{"status":"ok"}`, body)
	})
}
