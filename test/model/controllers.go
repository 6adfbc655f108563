package model

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// deleteTicks is how many runs of the provider a delete takes.
const deleteTicks = 2

// Delete asks the API server to delete an object, and reports whether the Usage
// webhook let it.
func (c *Cluster) Delete(o *Object) bool {
	if o.InUse && len(c.usagesOf(o.Applied.Ref().ID)) > 0 {
		if o.Annotations[names.DeletionAttempt] == "" {
			c.writes++
		}
		o.Annotations[names.DeletionAttempt] = "Background"
		o.Applied.Unannotate(names.DeletionAttempt)
		return false
	}
	if !o.Terminating() {
		if !o.IsUsage() {
			c.OnDelete(o)
		}
		o.DeletedAt = c.Now
		c.writes++
	}
	return true
}

func (c *Cluster) usagesOf(id object.ID) []*Object {
	var usages []*Object
	for _, u := range c.objects {
		if u.IsUsage() && u.End("of") == id {
			usages = append(usages, u)
		}
	}
	return usages
}

// ReconcileUsages runs the Usage controller over each Usage.
func (c *Cluster) ReconcileUsages() {
	for _, u := range c.Objects() {
		if !u.IsUsage() {
			continue
		}
		user, used := c.objects[u.End("by")], c.objects[u.End("of")]
		switch {
		case u.Terminating() && (user == nil || u.Collected):
			c.release(u, used)
		case u.End("of") == composite.ID:
			c.set(&u.Accepted)
		case !u.Terminating() && used != nil:
			c.set(&used.InUse)
			if user != nil || u.End("by").Name == "" {
				c.set(&u.Accepted)
			}
		}
	}
}

func (c *Cluster) release(u, used *Object) {
	c.remove(u)
	if used == nil {
		return
	}
	used.InUse = used.InUse && len(c.usagesOf(u.End("of"))) > 0
	if u.Applied.Get("spec", "replayDeletion").Bool() && used.live().DeletionAttempted() {
		c.replays = append(c.replays, u.End("of"))
	}
}

// Replay makes the deletes that released Usages have put off. They go by name.
func (c *Cluster) Replay() {
	for _, id := range slices.Clone(c.replays) {
		if o := c.objects[id]; o != nil {
			c.Delete(o)
		}
	}
	c.replays = nil
}

// RunProvider makes new resources ready, and moves each delete on. It refuses
// any change to a resource's size.
func (c *Cluster) RunProvider() {
	for _, o := range c.Objects() {
		size := o.Applied.Get("spec", "forProvider", "size").Text()
		switch {
		case o.IsUsage() || strings.HasPrefix(o.Failure, "delete failed") && o.Terminating():
		case o.Terminating():
			c.writes++
			if o.ticks++; o.ticks >= deleteTicks {
				c.remove(o)
			}
		case !o.Accepted:
			o.size = size
			c.set(&o.Accepted)
		case o.refuses != (o.size != size):
			o.refuses, o.FailingSince = !o.refuses, c.Now
			c.writes++
		}
	}
}

func (c *Cluster) set(flag *bool) {
	if !*flag {
		*flag = true
		c.writes++
	}
}

func (c *Cluster) remove(o *Object) {
	delete(c.objects, o.Applied.Ref().ID)
	o.Gone = true
	c.writes++
}
