//go:build unix

package functions

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/redistest"
)

// build compiles an entry point, and checks that it will not start without a shared store.
func build(t *testing.T, entry string, tags string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "bootstrap")
	output, err := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-tags", tags, "-o", program, entry).CombinedOutput()
	require.NoError(t, err, "%s", output)

	alone := exec.CommandContext(t.Context(), program)
	alone.Env = []string{"LISTEN_HOST=127.0.0.1", "PORT=0"}
	output, err = alone.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "REDIS_URL is not set")
	return program
}

func TestTheMailboxImportsNothingOfTheGameAndNoFileStore(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "./lambda", "./server").Output()
	require.NoError(t, err)
	require.Contains(t, string(output), "sealedmove/functions\n")
	assert.NotContains(t, string(output), "bbolt")
	assert.NotContains(t, string(output), "pion")
	for dependency := range strings.FieldsSeq(string(output)) {
		if strings.HasPrefix(dependency, "sealedmove/") {
			assert.Contains(t, dependency, "sealedmove/functions")
		}
	}
}

// runtimeAPI stands in for Lambda's Runtime API, of version 2018-06-01, for one instance.
type runtimeAPI struct {
	t                *testing.T
	pending, results chan []byte
	// logFile has what the function has logged.
	logFile string
}

func startLambda(t *testing.T, program string, env ...string) runtimeAPI {
	t.Helper()
	api := runtimeAPI{t, make(chan []byte, 1), make(chan []byte, 1), filepath.Join(t.TempDir(), "log")}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /2018-06-01/runtime/invocation/next", func(w http.ResponseWriter, r *http.Request) {
		select {
		case event := <-api.pending:
			w.Header().Set("Lambda-Runtime-Aws-Request-Id", "request")
			w.Header().Set("Lambda-Runtime-Deadline-Ms", strconv.FormatInt(time.Now().Add(35*time.Second).UnixMilli(), 10))
			_, _ = w.Write(event)
		case <-r.Context().Done():
		}
	})
	routes.HandleFunc("POST /2018-06-01/runtime/invocation/request/response", func(w http.ResponseWriter, r *http.Request) {
		result, _ := io.ReadAll(r.Body)
		api.results <- result
		w.WriteHeader(http.StatusAccepted)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)

	instance := exec.CommandContext(t.Context(), program)
	instance.Env = append(env, "AWS_LAMBDA_RUNTIME_API="+server.Listener.Addr().String())
	log, err := os.Create(api.logFile)
	require.NoError(t, err)
	defer func() { _ = log.Close() }()
	instance.Stderr = log
	require.NoError(t, instance.Start())
	t.Cleanup(func() { _ = instance.Wait() })
	return api
}

// invoke queues a function URL event, in payload format 2.0, whose X-Forwarded-For is forged.
func (api runtimeAPI) invoke(sourceIP, method, target, body string, isBase64 bool) runtimeAPI {
	path, query, _ := strings.Cut(target, "?")
	api.pending <- fmt.Appendf(nil, `{"version":"2.0","routeKey":"$default","rawPath":%q,"rawQueryString":%q,
		"headers":{"x-forwarded-for":"203.0.113.9"},"body":%q,"isBase64Encoded":%t,
		"requestContext":{"http":{"method":%q,"path":%[1]q,"protocol":"HTTP/1.1","sourceIp":%[6]q}}}`,
		path, query, body, isBase64, method, sourceIP)
	return api
}

func (api runtimeAPI) result() (reply events.LambdaFunctionURLResponse) {
	select {
	case result := <-api.results:
		require.NoError(api.t, json.Unmarshal(result, &reply))
	case <-time.After(patience):
		require.FailNow(api.t, "the function did not answer", readText(api.t, api.logFile))
	}
	return reply
}

func TestTheLambdaBinaryAgainstTheRuntimeAPI(t *testing.T) {
	t.Parallel()
	settings := []string{"REDIS_URL=" + redistest.Start(t).URL, "RATE_LIMIT=1"}
	program := build(t, "./lambda", "lambda.norpc")
	t.Run("deployed by SAM", func(t *testing.T) { testGuidedDeploys(t, program) })
	one, other := startLambda(t, program, settings...), startLambda(t, program, settings...)

	other.invoke("192.0.2.2", "GET", boxPath+"?wait=25", "", false)
	assert.Equal(t, http.StatusNoContent, one.invoke("192.0.2.1", "POST", boxPath, "/wBoaQ==", true).result().StatusCode)
	woken := other.result()
	assert.Contains(t, woken.Body, `"messages":["/wBoaQ=="]`)
	assert.Equal(t, "*", woken.Headers["Access-Control-Allow-Origin"])

	assert.Equal(t, http.StatusNoContent, one.invoke("192.0.2.1", "POST", boxPath, "two", false).result().StatusCode)
	assert.Equal(t, http.StatusUnsupportedMediaType, one.invoke("192.0.2.1", "POST", boxPath, "\ufffdhi", false).result().StatusCode)
	assert.Contains(t, other.invoke("192.0.2.2", "GET", boxPath, "", false).result().Body, `["/wBoaQ==","dHdv"]`)
	for size, want := range map[int]int{16 << 10: http.StatusNoContent, 16<<10 + 1: http.StatusRequestEntityTooLarge} {
		body := base64.StdEncoding.EncodeToString(make([]byte, size))
		assert.Equal(t, want, one.invoke("192.0.2.1", "POST", boxPath, body, true).result().StatusCode, "the limit counts decoded bytes")
	}

	names := boxNames(maxBoxes)
	other.invoke("192.0.2.3", "GET", waitPath("25", names...), "", false)
	one.invoke("192.0.2.3", "POST", "/api/mail/"+names[40], "two", false).result()
	assert.Contains(t, other.result().Body, `"messages":["dHdv"]`)

	assertLimitedApart(t, func(client string) int { return one.invoke(client, "GET", boxPath, "", false).result().StatusCode })
}

// assertLimitedApart checks that one client's flood is refused while another is still served.
func assertLimitedApart(t *testing.T, ask func(client string) int) {
	t.Helper()
	status := http.StatusOK
	for i := 0; i < 500 && status == http.StatusOK; i++ {
		status = ask("192.0.2.7")
	}
	assert.Equal(t, http.StatusTooManyRequests, status)
	assert.Equal(t, http.StatusOK, ask("192.0.2.8"))
}

func TestTheServerBinary(t *testing.T) {
	t.Parallel()
	program := build(t, "./server", "")
	t.Run("as Cloud Run starts it", func(t *testing.T) { testCloudRunContract(t, program) })
	t.Run("deployed by gcloud", func(t *testing.T) { testCloudRunRecipes(t, program) })
	t.Run("behind Vercel", func(t *testing.T) { testVercel(t, program) })
}

// serverProcess is a running ./server.
type serverProcess struct {
	*exec.Cmd
	address string
	// log has the lines that follow the one about listening.
	log *bufio.Reader
}

func startServer(t *testing.T, program string, env ...string) serverProcess {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	t.Cleanup(cancel)
	instance := exec.CommandContext(ctx, program)
	instance.Env = append(env, "LISTEN_HOST=127.0.0.1", "PORT=0")
	pipe, err := instance.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, instance.Start())
	t.Cleanup(func() { _ = instance.Wait() })
	log := bufio.NewReader(pipe)
	firstLine, err := log.ReadBytes('\n')
	require.NoError(t, err)
	var listening struct{ Address string }
	require.NoError(t, json.Unmarshal(firstLine, &listening), "%s", firstLine)
	return serverProcess{instance, listening.Address, log}
}

// get sends a request with any further header lines, and returns what awaits its answer.
func get(t *testing.T, address, target string, headers ...string) func() (status int, body string) {
	t.Helper()
	return send(t, address, strings.Join(append([]string{"GET " + target + " HTTP/1.1", "Host: x"}, headers...), "\r\n")+"\r\n\r\n")
}

func testCloudRunContract(t *testing.T, program string) {
	redisURL := redistest.Start(t, "--maxmemory-policy", "volatile-lru").URL
	instance := startServer(t, program, "REDIS_URL="+redisURL, "RATE_LIMIT=1", "K_SERVICE=mailbox")
	warning, err := instance.log.ReadString('\n')
	require.NoError(t, err)
	assert.Contains(t, warning, "Set it to noeviction")

	wait := get(t, instance.address, waitPath("25", boxNames(2)[1], boxName), "Connection: close")
	call(open(t, Config{RedisURL: redisURL}), "POST", boxPath, "two")
	_, body := wait()
	assert.Contains(t, body, `"messages":["dHdv"]`)

	assertLimitedApart(t, func(client string) int {
		status, _ := get(t, instance.address, boxPath, "X-Forwarded-For: 203.0.113.9, "+client)()
		return status
	})
	require.NoError(t, instance.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, instance.Wait())
}
