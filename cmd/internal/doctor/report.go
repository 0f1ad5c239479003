package doctor

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// grade is a finding's word in the report.
type grade string

const (
	passed  grade = "ok"
	skipped grade = "skip"
	// warned is for what players can live with, and failed for what keeps something that is offered from working.
	warned grade = "warn"
	failed grade = "FAIL"
)

type finding struct {
	grade        grade
	text, remedy string
}

func pass(format string, args ...any) finding {
	return finding{grade: passed, text: fmt.Sprintf(format, args...)}
}

func skip(text string) finding { return finding{grade: skipped, text: text} }

// problem is a warning or a failure that becomes a finding only with its remedy.
type problem finding

func warn(format string, args ...any) problem {
	return problem{grade: warned, text: fmt.Sprintf(format, args...)}
}

func fail(format string, args ...any) problem {
	return problem{grade: failed, text: fmt.Sprintf(format, args...)}
}

func (p problem) fix(remedy string) finding { return finding{p.grade, p.text, remedy} }

// orElse returns the problems, each only once, or else the finding that says that all is well.
func orElse(problems []finding, well finding) []finding {
	var distinct []finding
	for _, found := range problems {
		if !slices.Contains(distinct, found) {
			distinct = append(distinct, found)
		}
	}
	if len(distinct) == 0 {
		return []finding{well}
	}
	return distinct
}

// printReport prints each check as soon as those before it have ended.
func printReport(w io.Writer, checks []check) error {
	var failures []string
	warnings := 0
	for _, c := range checks {
		for _, found := range c.findings() {
			fmt.Fprintf(w, "%-4s  %-7s  %s\n", found.grade, c.name, printable(found.text))
			if found.remedy != "" {
				fmt.Fprintf(w, "%15sRemedy: %s\n", "", printable(found.remedy))
			}
			if found.grade == warned {
				warnings++
			} else if found.grade == failed && !slices.Contains(failures, c.name) {
				failures = append(failures, c.name)
			}
		}
	}
	fmt.Fprintln(w)
	if len(failures) > 0 {
		return fmt.Errorf("failed: %s", strings.Join(failures, ", "))
	}
	fmt.Fprintf(w, "No check failed. Warnings: %d.\n", warnings)
	return nil
}

// printable keeps a server's words from steering the terminal, starting a line or filling the screen.
func printable(text string) string {
	const longest = 600
	var safe strings.Builder
	for _, r := range text {
		switch {
		case safe.Len() >= longest:
			return safe.String() + "…"
		case unicode.IsPrint(r):
			safe.WriteRune(r)
		default:
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}
