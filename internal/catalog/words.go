package catalog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// attributes say which part of the target a field holds, not what the target is.
var attributes = []string{"id", "arn", "name", "identifier", "self", "link", "url", "uri", "email", "alias", "reference", "cr"}

// roles say what the target is to the user, which could be said of any kind.
var roles = []string{"resource", "target", "source", "destination", "parent", "default"}

// shortForms gives one spelling to the words that APIs write in two ways.
var shortForms = map[string]string{
	"organization": "org", "configuration": "config", "application": "app", "subnetwork": "subnet",
	"certificate": "cert", "repository": "repo", "environment": "env", "range": "address",
}

// words splits a camel-case name into lower-case, singular words.
func words(name string) []string {
	runes := []rune(name)
	var out []string
	start := 0
	for i := 1; i <= len(runes); i++ {
		if i == len(runes) || startsWord(runes, i) {
			word := singular(strings.ToLower(string(runes[start:i])))
			out = append(out, cmp.Or(shortForms[word], word))
			start = i
		}
	}
	return out
}

// apiVersion is a word such as the last of ProjectV3.
var apiVersion = regexp.MustCompile(`^v\d+$`)

// kindWords leaves out the version of the external API, which no field repeats.
func kindWords(kind string) []string {
	list := words(kind)
	if len(list) > 1 && apiVersion.MatchString(list[len(list)-1]) {
		return list[:len(list)-1]
	}
	return list
}

// startsWord finds the boundaries in both vpcId and VPCEndpoint, and none in ARNs.
func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	rest := runes[i+1:]
	return len(rest) > 0 && unicode.IsLower(rest[0]) && string(rest) != "s"
}

func singular(word string) string {
	switch {
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "sses"), strings.HasSuffix(word, "aliases"):
		return strings.TrimSuffix(word, "es")
	case word == "ids", word == "ips":
		return word[:2]
	case len(word) <= 3, strings.HasSuffix(word, "ss"), strings.HasSuffix(word, "us"), strings.HasSuffix(word, "alias"):
		return word
	}
	return strings.TrimSuffix(word, "s")
}

func trimAttributes(stem []string) []string {
	for len(stem) > 0 && slices.Contains(attributes, stem[len(stem)-1]) {
		stem = stem[:len(stem)-1]
	}
	return stem
}

// endsWith reports whether the last few words spell a suffix, however they are split.
func endsWith(list []string, suffix string) bool {
	for _, word := range slices.Backward(list) {
		rest, ok := strings.CutSuffix(suffix, word)
		if !ok || rest == "" {
			return ok
		}
		suffix = rest
	}
	return false
}

// abbreviates reports whether short ends with the initials of the last two words,
// as LB and ELB do for load balancer.
func abbreviates(short string, list []string) bool {
	const longest = 3
	n := len(list)
	return n >= 2 && len(short) <= longest && strings.HasSuffix(short, list[n-2][:1]+list[n-1][:1])
}

// shared counts the different words of kind that are in list.
func shared(list, kind []string) int {
	count := 0
	for i, word := range kind {
		if slices.Contains(list, word) && !slices.Contains(kind[:i], word) {
			count++
		}
	}
	return count
}

// endsInAcronym finds the API in GraphQLAPI, where two acronyms have run together.
func endsInAcronym(kind string, stem []string) bool {
	const shortest = 3
	return len(stem) == 1 && len(stem[0]) >= shortest && strings.HasSuffix(kind, strings.ToUpper(stem[0]))
}

// hints reports whether a field and a kind share a word that means something.
func hints(field, kind []string) bool {
	return slices.ContainsFunc(kind, func(word string) bool { return slices.Contains(field, word) && !slices.Contains(roles, word) })
}
