//go:build unix

package functions

import (
	"errors"
	"fmt"
	"maps"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"sealedmove/functions/internal/icetest"
	"sealedmove/functions/internal/push"
	"sealedmove/functions/redistest"
)

// answers has what a user types at the prompt for each parameter.
type answers map[string]string

// stack stands in for SAM and CloudFormation, as far as the template uses them.
type stack struct {
	Parameters map[string]struct {
		NoEcho         bool   `yaml:"NoEcho"`
		Default        string `yaml:"Default"`
		AllowedPattern string `yaml:"AllowedPattern"`
	} `yaml:"Parameters"`
	Rules map[string]struct {
		Assertions []struct {
			Assert      yaml.Node `yaml:"Assert"`
			Description string    `yaml:"AssertDescription"`
		} `yaml:"Assertions"`
	} `yaml:"Rules"`
	Conditions map[string]yaml.Node `yaml:"Conditions"`
	Resources  map[string]struct {
		Properties struct {
			VpcConfig   yaml.Node `yaml:"VpcConfig"`
			Environment struct {
				Variables map[string]yaml.Node `yaml:"Variables"`
			} `yaml:"Environment"`
		} `yaml:"Properties"`
	} `yaml:"Resources"`

	t      *testing.T
	values map[string]string
}

// deployGuided runs the documented command. It prompts as prompt_parameters in aws-sam-cli's guided_context.py does:
// Enter picks the default, except for a NoEcho parameter, whose prompt has none and comes again for ever.
func deployGuided(t *testing.T, typed answers) (*stack, error) {
	t.Helper()
	_, template, found := strings.Cut(documented(t, "serverless.md", "AWS Lambda"), "sam deploy --guided --template-file ")
	require.True(t, found)
	s := &stack{t: t, values: map[string]string{"AWS::NoValue": ""}}
	require.NoError(t, yaml.Unmarshal([]byte(readText(t, "../"+strings.TrimSpace(template))), s))
	require.ElementsMatch(t, slices.Collect(maps.Keys(s.Parameters)), slices.Collect(maps.Keys(typed)))
	for name, parameter := range s.Parameters {
		value := typed[name]
		if value == "" && parameter.NoEcho {
			return nil, fmt.Errorf("%s is asked again", name)
		} else if value == "" {
			value = parameter.Default
		}
		if pattern := parameter.AllowedPattern; pattern != "" && !regexp.MustCompile("^(?:"+pattern+")$").MatchString(value) {
			return nil, fmt.Errorf("%s does not match its pattern", name)
		}
		s.values[name] = value
	}
	for _, rule := range s.Rules {
		for _, assertion := range rule.Assertions {
			if !s.holds(&assertion.Assert) {
				return nil, errors.New(assertion.Description)
			}
		}
	}
	return s, nil
}

func (s *stack) holds(node *yaml.Node) bool {
	switch node.Tag {
	case "!Equals":
		return s.text(node.Content[0]) == s.text(node.Content[1])
	case "!Not":
		return !s.holds(node.Content[0])
	case "!Or":
		return slices.ContainsFunc(node.Content, s.holds)
	case "!And":
		return !slices.ContainsFunc(node.Content, func(part *yaml.Node) bool { return !s.holds(part) })
	}
	condition, found := s.Conditions[node.Value]
	require.True(s.t, found, "line %d names no condition", node.Line)
	return s.holds(&condition)
}

// text evaluates a value, and writes a list as ["a" "b"] and a map as its keys and values in turn.
func (s *stack) text(node *yaml.Node) string {
	switch node.Tag {
	case "!Ref":
		require.Contains(s.t, s.values, node.Value)
		return s.values[node.Value]
	case "!If":
		if s.holds(node.Content[0]) {
			return s.text(node.Content[1])
		}
		return s.text(node.Content[2])
	case "!Split":
		return fmt.Sprintf("%q", strings.Split(s.text(node.Content[1]), node.Content[0].Value))
	case "!!map":
		var parts []string
		for _, part := range node.Content {
			parts = append(parts, s.text(part))
		}
		return strings.Join(parts, " ")
	}
	require.Equal(s.t, "!!str", node.Tag)
	return node.Value
}

func (s *stack) environment() (env []string) {
	for name, value := range s.Resources["Mailbox"].Properties.Environment.Variables {
		env = append(env, name+"="+s.text(&value))
	}
	return env
}

func (s *stack) vpc() string { return s.text(new(s.Resources["Mailbox"].Properties.VpcConfig)) }

// documentedAnswers reads the manual's answers for a mailbox with nothing but Redis, and makes the changes to them.
func documentedAnswers(t *testing.T, redisURL string, changes answers) answers {
	t.Helper()
	typed := answers{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`.+`) \\| (?:Enter|`(none)`) \\|").FindAllStringSubmatch(readText(t, "../docs/serverless.md"), -1) {
		for name := range strings.SplitSeq(row[1], ", ") {
			typed[strings.Trim(name, "`")] = row[2]
		}
	}
	typed["RedisUrl"] = redisURL
	maps.Copy(typed, changes)
	return typed
}

func testGuidedDeploys(t *testing.T, program string) {
	redisURL := redistest.Start(t).URL
	vendor := httptest.NewServer(new(icetest.API))
	defer vendor.Close()
	start := func(t *testing.T, changes answers) runtimeAPI {
		deployed, err := deployGuided(t, documentedAnswers(t, redisURL, changes))
		require.NoError(t, err)
		return startLambda(t, program, deployed.environment()...)
	}
	const noServers = `^{"iceServers":\[\]}`
	for i, c := range []struct {
		changes      answers
		target, want string
	}{
		{nil, "/api/ice", noServers},
		{nil, "/api/push", `^{"key":""}`},
		{nil, "/api/health", `^{"status":"ok"}`},
		{answers{"TurnSecret": "dummy"}, "/api/ice", noServers},
		{answers{"VapidPrivateKey": push.NewKey()}, "/api/push", `^{"key":"[\w-]{87}"}`},
		{answers{"TurnUrls": "turn:a.invalid", "TurnSecret": "north"}, "/api/ice", `"username":"\d+:\w+"`},
		{answers{"TurnUrls": "turn:a.invalid", "TurnUsername": "club", "TurnSecret": "north"}, "/api/ice", `"username":"club","credential":"north"`},
		{answers{"TurnApiUrl": vendor.URL + icetest.Path, "TurnSecret": icetest.Token}, "/api/ice", `"username":"user-1"`},
	} {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			assert.Regexp(t, c.want, start(t, c.changes).invoke("192.0.2.1", "GET", c.target, "", false).result().Body)
		})
	}

	function := start(t, answers{"RedisUrl": redistest.Start(t, "--maxmemory-policy", "volatile-lru").URL})
	function.invoke("192.0.2.1", "GET", "/api/address", "", false).result()
	assert.Contains(t, readText(t, function.logFile), "Set it to noeviction")
}

func TestTheTemplateJoinsAVPCOnlyWhenGivenOne(t *testing.T) {
	outside, err := deployGuided(t, documentedAnswers(t, "rediss://a.invalid", nil))
	require.NoError(t, err)
	assert.Empty(t, outside.vpc())

	inside, err := deployGuided(t, documentedAnswers(t, "rediss://a.invalid", answers{"SubnetIds": "subnet-a,subnet-b", "SecurityGroupIds": "sg-c"}))
	require.NoError(t, err)
	assert.Equal(t, `SubnetIds ["subnet-a" "subnet-b"] SecurityGroupIds ["sg-c"]`, inside.vpc())
}

func TestTheTemplateRefusesWrongAnswersBeforeItDeploys(t *testing.T) {
	for cause, changes := range map[string]answers{
		"SubnetIds and SecurityGroupIds need each other": {"SubnetIds": "subnet-a"},
		"VapidPrivateKey does not match its pattern":     {"VapidPrivateKey": "dummy"},
	} {
		_, err := deployGuided(t, documentedAnswers(t, "rediss://a.invalid", changes))
		assert.EqualError(t, err, cause)
	}
}

func TestTheTemplateNeverMakesNoneASecret(t *testing.T) {
	for _, changes := range []answers{{"TurnUrls": "turn:a.invalid"}, {"TurnUsername": "club"}, {"TurnApiUrl": "https://a.invalid"}} {
		deployed, err := deployGuided(t, documentedAnswers(t, "rediss://a.invalid", changes))
		require.NoError(t, err)
		assert.NotContains(t, strings.Join(deployed.environment(), " "), "=none")
	}
}
