package text

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Printable spells out control characters, so that text from a manifest or a
// provider can neither drive the terminal nor fake a line of output.
func Printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
			continue
		}
		out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
	}
	return out.String()
}

// A Style makes text printable, and colours it if it is true.
type Style bool

// Heading is bold.
func (s Style) Heading(text string) string { return s.paint("1", text) }

// Faint is for detail.
func (s Style) Faint(text string) string { return s.paint("2", text) }

// Warning is yellow.
func (s Style) Warning(text string) string { return s.paint("33", text) }

func (s Style) paint(code, text string) string {
	if !s {
		return Printable(text)
	}
	return "\x1b[" + code + "m" + Printable(text) + "\x1b[0m"
}

var shellSafe = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Command joins arguments into a line that a POSIX shell reads back as they are.
func Command(args ...string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		if quoted[i] = arg; !shellSafe.MatchString(arg) {
			quoted[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
