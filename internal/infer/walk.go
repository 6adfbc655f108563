package infer

import (
	"slices"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A block is one map inside a subject, beside the same map as it is observed.
type block struct {
	value, live object.Value

	parent *block
	name   string
	// item is the block's place in a list, or -1.
	item int
	// root leads to the outermost block, in the holder.
	root fieldpath.Segments
}

// path returns the path of one of the block's fields.
func (b *block) path(field string) fieldpath.Segments {
	if b.parent == nil {
		return append(slices.Clip(b.root), fieldpath.Field(field))
	}
	path := b.parent.path(b.name)
	if b.item >= 0 {
		path = append(path, item(b.item))
	}
	return append(path, fieldpath.Field(field))
}

func item(i int) fieldpath.Segment {
	return fieldpath.Segment{Type: fieldpath.SegmentIndex, Index: uint(i)}
}

// in returns what another version of the object has in the place of a block of its spec.
func (b *block) in(o object.Object) object.Value {
	if b.parent == nil {
		return o.Get(b.name)
	}
	value := b.parent.in(o).Get(b.name)
	if b.item >= 0 {
		return value.At(b.item)
	}
	return value
}

// walkSpec visits each map in a subject's spec, except under the opaque fields.
func walkSpec(s *subject, opaque func(field string) bool, visit func(*block)) {
	walk(&block{value: s.Body.Get("spec"), live: s.Live.Get("spec"), root: s.Path("spec"), name: "spec", item: -1}, func(field string) bool {
		// A wrapped manifest is a subject of its own.
		return opaque(field) || field == "manifest" && s.Body.Wrapped().Exists()
	}, visit)
}

func walk(b *block, opaque func(field string) bool, visit func(*block)) {
	visit(b)
	for name, value := range b.value.Fields() {
		if !value.IsMap() && !value.IsList() || opaque(name) {
			continue
		}
		live := b.live.Get(name)
		if value.IsMap() {
			walk(&block{value: value, live: live, parent: b, name: name, item: -1}, opaque, visit)
		}
		for i, item := range value.Items() {
			if item.IsMap() {
				walk(&block{value: item, live: live.At(i), parent: b, name: name, item: i}, opaque, visit)
			}
		}
	}
}

// isProse reports whether a field holds text for people, which proves nothing.
func isProse(field string) bool {
	switch field {
	case "tags", "tagsAll", "tag", "labels", "matchLabels", "annotations", "description", "comment", "displayName":
		return true
	}
	return false
}

// eachText visits each string in a value, with the name of the nearest field around it.
func eachText(v object.Value, field string, opaque func(field string) bool, visit func(field, text string)) {
	if v.IsText() {
		visit(field, v.Text())
		return
	}
	for _, item := range v.Items() {
		eachText(item, field, opaque, visit)
	}
	for name, value := range v.Fields() {
		if !opaque(name) {
			eachText(value, name, opaque, visit)
		}
	}
}

// eachAt visits the values at a path, through any lists on the way. A * is any field.
func eachAt(v object.Value, path []string, visit func(object.Value)) {
	for item := range v.Each() {
		switch {
		case len(path) == 0:
			visit(item)
		case path[0] == "*":
			for _, field := range item.Fields() {
				eachAt(field, path[1:], visit)
			}
		default:
			eachAt(item.Get(path[0]), path[1:], visit)
		}
	}
}
