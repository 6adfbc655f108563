package server

import (
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"

	"github.com/deletion-order/function-deletion-order/test/fixture"
)

func encodedRequest(tb testing.TB) []byte {
	tb.Helper()
	const manifest = "{kind: A, empty: {}, list: [1, true, null, [], {'': é}], spec: {same: {a: b}, again: {a: b}}}"
	req := fixture.Request("{mode: Report}", fixture.Resources{"a": manifest}, fixture.Resources{"a": manifest, "b": manifest, "none": ""})
	req.Observed.Resources["a"].ConnectionDetails = map[string][]byte{"user": []byte("app")}
	data, err := proto.Marshal(req)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestCodecSharesEqualValues(t *testing.T) {
	req := &fnv1.RunFunctionRequest{}
	if err := Codec().Unmarshal(mem.BufferSlice{mem.SliceBuffer(encodedRequest(t))}, req); err != nil {
		t.Fatal(err)
	}
	kindOf := func(state *fnv1.State, key string) any {
		return state.GetResources()[key].GetResource().GetFields()["kind"]
	}
	if kindOf(req.GetObserved(), "a") != kindOf(req.GetObserved(), "b") {
		t.Error("observed resources do not share")
	}
	if kindOf(req.GetObserved(), "a") == kindOf(req.GetDesired(), "a") {
		t.Error("a desired resource shares, so editing it would change others")
	}
}

func FuzzCodecAgreesWithTheStandardOne(f *testing.F) {
	data := encodedRequest(f)
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Add(append(encodedRequest(f), data...))
	f.Fuzz(func(t *testing.T, data []byte) {
		got, want := &fnv1.RunFunctionRequest{}, &fnv1.RunFunctionRequest{}
		gotErr, wantErr := Codec().Unmarshal(mem.BufferSlice{mem.SliceBuffer(data)}, got), proto.Unmarshal(data, want)
		if (gotErr == nil) != (wantErr == nil) || wantErr == nil && !proto.Equal(got, want) {
			t.Errorf("want %v (%v), got %v (%v)", want, wantErr, got, gotErr)
		}
	})
}
