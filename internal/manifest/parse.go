// Package manifest reads Kubernetes objects from files as people save them.
package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A Manifest is an object, with the place where it was found.
type Manifest struct {
	object.Object

	File string
	Line int
	// InDirectory is set if the file was come across, and not asked for by name.
	InDirectory bool
}

// Place returns the file and line, as errors give them.
func (m Manifest) Place() string { return fmt.Sprintf("%s: line %d", m.File, m.Line) }

// Parse returns the documents of a YAML or JSON file, with the items of lists in
// their place and empty documents left out. An empty list stays. It does not
// check that they are Kubernetes objects.
func Parse(file string, data []byte) ([]Manifest, error) {
	data, err := toUTF8(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	documents, ok := decodeJSON(data)
	if !ok {
		if documents, err = decodeYAML(data); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}

	var manifests []Manifest
	for _, d := range documents {
		value, err := structpb.NewValue(toJSON(d.value, false))
		if err == nil {
			manifests, err = flatten(manifests, value, Manifest{File: file, Line: d.line})
		}
		if err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", file, d.line, err)
		}
	}
	return manifests, nil
}

// toUTF8 decodes as kubectl does, so that a plan sees the values that a cluster gets.
func toUTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	// Files that were joined together keep their byte order marks.
	return bytes.ReplaceAll(text, []byte("\ufeff"), nil), err
}

type document struct {
	value any
	line  int
}

// decodeJSON reads a stream of JSON values, which is not quite YAML.
func decodeJSON(data []byte) (documents []document, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	line, counted := 1, 0
	for {
		var value any
		start := len(data) - len(bytes.TrimLeft(data[decoder.InputOffset():], " \t\r\n"))
		if err := decoder.Decode(&value); err != nil {
			return documents, errors.Is(err, io.EOF)
		}
		line, counted = line+bytes.Count(data[counted:start], []byte("\n")), start
		documents = append(documents, document{value, line})
	}
}

func decodeYAML(data []byte) ([]document, error) {
	if at := bytes.IndexFunc(data, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\r\n", r) }); at >= 0 {
		return nil, fmt.Errorf("line %d: control character %q: save the file as UTF-8 text", 1+bytes.Count(data[:at], []byte("\n")), data[at])
	}

	var documents []document
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for line := 1; ; {
		var node yaml.Node
		var value any
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err == nil && len(node.Content) > 0 {
			keepDatesAsText(&node)
			line, err = node.Content[0].Line, node.Decode(&value)
		}
		if err != nil {
			return nil, withLine(err, line)
		}
		documents = append(documents, document{value, line})
	}
}

// keepDatesAsText follows Kubernetes, where an unquoted 2026-01-01 is a name like any other.
func keepDatesAsText(node *yaml.Node) {
	if node.Tag == "!!timestamp" && !strings.Contains(node.Value, ":") {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		keepDatesAsText(child)
	}
}

// withLine falls back on the line of the nearest document for an error that has none.
func withLine(err error, line int) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	// One missing --- repeats every key.
	if all, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = all.Errors[0]
	}
	if strings.HasPrefix(message, "line ") {
		return errors.New(message)
	}
	return fmt.Errorf("line %d or after: %s", line, message)
}

// toJSON turns YAML's other types into JSON's. Labels and annotations are text,
// even where their author left the quotes off.
func toJSON(value any, textual bool) any {
	switch v := value.(type) {
	case map[any]any:
		fields := make(map[string]any, len(v))
		for key, field := range v {
			fields[fmt.Sprint(key)] = field
		}
		return toJSON(fields, textual)
	case map[string]any:
		for key, field := range v {
			v[key] = toJSON(field, textual || key == "labels" || key == "matchLabels" || key == "annotations")
		}
	case []any:
		for i, item := range v {
			v[i] = toJSON(item, false)
		}
	case time.Time:
		return v.Format(time.RFC3339)
	case bool, int, float64:
		if textual {
			return fmt.Sprint(v)
		}
	}
	return value
}

func isList(m Manifest) bool {
	_, hasItems := m.Struct().GetFields()["items"]
	return hasItems && strings.HasSuffix(m.Ref().Kind, "List")
}

func isEmptyList(m Manifest) bool { return isList(m) && m.Get("items").Len() == 0 }

func flatten(manifests []Manifest, value *structpb.Value, at Manifest) ([]Manifest, error) {
	items := value.GetListValue()
	switch value.GetKind().(type) {
	case *structpb.Value_NullValue:
		return manifests, nil
	case *structpb.Value_ListValue:
	case *structpb.Value_StructValue:
		at.Object = object.From(value.GetStructValue())
		if !isList(at) || isEmptyList(at) {
			if len(at.Struct().GetFields()) > 0 {
				manifests = append(manifests, at)
			}
			return manifests, nil
		}
		items = at.Struct().GetFields()["items"].GetListValue()
	default:
		return nil, errors.New("expected a Kubernetes object, but found plain text or a number")
	}

	for _, item := range items.GetValues() {
		var err error
		if manifests, err = flatten(manifests, item, at); err != nil {
			return nil, err
		}
	}
	return manifests, nil
}
