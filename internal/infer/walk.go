package infer

import (
	"strconv"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A node is one map inside a subject, beside the same map as it is observed.
type node struct {
	value, live object.Value

	parent *node
	name   string
	// prefix leads to a wrapped manifest, and stands before the root's name.
	prefix string
	// item is the node's place in a list, or -1.
	item int
}

// path returns the path of one of the node's fields.
func (n *node) path(field string) string {
	if n == nil {
		return field
	}
	own := n.prefix + n.name
	if n.item >= 0 {
		own += "[" + strconv.Itoa(n.item) + "]"
	}
	return n.parent.path(own + "." + field)
}

// in returns what another version of the object has in the node's place.
func (n *node) in(o object.Object) object.Value {
	if n == nil {
		return o.Value()
	}
	value := n.parent.in(o).Get(n.name)
	if n.item >= 0 {
		return value.At(n.item)
	}
	return value
}

// walkSpec visits each map in a subject's spec, except under the opaque fields.
func walkSpec(s *subject, opaque func(field string) bool, visit func(*node)) {
	walk(&node{value: s.body.Get("spec"), live: s.live.Get("spec"), prefix: s.path, name: "spec", item: -1}, func(field string) bool {
		// A wrapped manifest is a subject of its own.
		return opaque(field) || field == "manifest" && s.body.Wrapped().Exists()
	}, visit)
}

func walk(n *node, opaque func(field string) bool, visit func(*node)) {
	visit(n)
	for name, value := range n.value.Fields() {
		if !value.IsMap() && !value.IsList() || opaque(name) {
			continue
		}
		live := n.live.Get(name)
		if value.IsMap() {
			walk(&node{value: value, live: live, parent: n, name: name, item: -1}, opaque, visit)
		}
		for i, item := range value.Items() {
			if item.IsMap() {
				walk(&node{value: item, live: live.At(i), parent: n, name: name, item: i}, opaque, visit)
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
