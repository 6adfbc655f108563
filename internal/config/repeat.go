package config

import (
	"errors"
	"fmt"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

var errRepeated = errors.New("the pipeline lists this function more than once with different inputs, and each step would undo the other's Usages: " +
	"merge the inputs into one step")

// digest tells configurations apart. It is empty for the default one.
func digest(cfg *Config) string {
	if own := fmt.Sprint(*cfg); own != fmt.Sprint(*new(parser).input(&v1beta1.Input{})) {
		return text.Hash(own)
	}
	return ""
}

// checkRepeat fails if an earlier step of ours had another input. One with an
// input leaves its digest in the context, and one without shows in its Usages.
func checkRepeat(req *fnv1.RunFunctionRequest, digest string) error {
	earlier := object.From(req.GetContext()).Get(names.InputDigest).Text()
	if earlier == digest {
		return nil
	}
	if earlier != "" {
		return errRepeated
	}
	for _, r := range req.GetDesired().GetResources() {
		if object.From(r.GetResource()).Annotation(names.Role) != "" {
			return errRepeated
		}
	}
	return nil
}
