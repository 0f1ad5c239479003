// Command lambda is the mailbox as an AWS Lambda function behind a function URL. It is built as
// "bootstrap" for the provided.al2023 runtime, and deployed with template.yaml.
package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"

	"sealedmove/functions"
)

// mangledBody answers a binary message that was labelled as text. Lambda base64-encodes only what
// it takes for binary, so such bytes are damaged before they get here.
var mangledBody = events.LambdaFunctionURLResponse{
	StatusCode: http.StatusUnsupportedMediaType,
	Headers:    map[string]string{"Content-Type": "application/json", "Access-Control-Allow-Origin": "*"},
	Body:       `{"error":"a binary message needs Content-Type: application/octet-stream"}`,
}

func main() {
	mailbox, err := open()
	if err != nil {
		fmt.Fprintln(os.Stderr, "sealedmove mailbox:", err)
		os.Exit(1)
	}
	mailbox.LogWarnings(context.Background())
	lambda.Start(func(ctx context.Context, event events.LambdaFunctionURLRequest) (events.LambdaFunctionURLResponse, error) {
		if !event.IsBase64Encoded && strings.ContainsRune(event.Body, utf8.RuneError) {
			return mangledBody, nil
		}
		reply := bufferedReply{header: http.Header{}}
		mailbox.ServeHTTP(&reply, requestOf(ctx, &event))
		return reply.event(), nil
	})
}

func open() (*functions.Handler, error) {
	config, err := functions.ConfigFromEnv(os.Stderr)
	if err != nil {
		return nil, err
	}
	return functions.NewServerlessHandler(config)
}

func requestOf(ctx context.Context, event *events.LambdaFunctionURLRequest) *http.Request {
	var body io.Reader = strings.NewReader(event.Body)
	if event.IsBase64Encoded {
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	request := &http.Request{
		Method: event.RequestContext.HTTP.Method,
		URL:    &url.URL{Path: event.RawPath, RawQuery: event.RawQueryString},
		Host:   event.RequestContext.DomainName,
		Header: http.Header{"X-Forwarded-For": {event.Headers["x-forwarded-for"]}},
		Body:   io.NopCloser(body),
		// Lambda itself fills this in from the connection, so a client cannot forge it.
		RemoteAddr: event.RequestContext.HTTP.SourceIP,
	}
	return request.WithContext(ctx)
}

// bufferedReply is an http.ResponseWriter for a function URL in its default, buffered mode.
type bufferedReply struct {
	bytes.Buffer
	header http.Header
	status int
}

func (r *bufferedReply) Header() http.Header    { return r.header }
func (r *bufferedReply) WriteHeader(status int) { r.status = status }

// event needs no base64, since the mailbox answers only in JSON.
func (r *bufferedReply) event() events.LambdaFunctionURLResponse {
	r.header.Del("Connection") // the connection is Lambda's
	headers := map[string]string{}
	for name := range r.header {
		headers[name] = r.header.Get(name)
	}
	return events.LambdaFunctionURLResponse{StatusCode: r.status, Headers: headers, Body: r.String()}
}
