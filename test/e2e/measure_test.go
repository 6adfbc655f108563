//go:build e2e && measure

package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"k8s.io/client-go/discovery"
)

// apiRequests counts the requests for the scenarios' kinds so far, by verb.
func apiRequests(s *stack) map[string]float64 {
	s.Helper()
	body, err := discovery.NewDiscoveryClientForConfigOrDie(cluster.Config).RESTClient().Get().AbsPath("/metrics").DoRaw(s.ctx())
	s.must(err)
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(string(body)))
	s.must(err)

	counts := map[string]float64{}
	for _, metric := range families["apiserver_request_total"].GetMetric() {
		labels := map[string]string{}
		for _, label := range metric.GetLabel() {
			labels[label.GetName()] = label.GetValue()
		}
		if labels["verb"] != "WATCH" && (strings.HasSuffix(labels["group"], "example.org") || labels["resource"] == "usages" || labels["resource"] == "events") {
			counts[labels["verb"]] += metric.GetCounter().GetValue()
		}
	}
	return counts
}

// TestMeasureSteadyFleet compares the same fleet without and with our step.
func TestMeasureSteadyFleet(t *testing.T) {
	const size, usages, window = 20, 40, 2 * time.Minute
	fleet := startFleet(t, size, (*stack).takeStepOut)
	perMinute := func() map[string]float64 {
		time.Sleep(10 * time.Second)
		before := apiRequests(fleet[0])
		time.Sleep(window)
		after := apiRequests(fleet[0])
		for verb := range after {
			after[verb] = (after[verb] - before[verb]) / window.Minutes()
		}
		return after
	}

	without := perMinute()
	for _, s := range fleet {
		s.useInput("")
	}
	for _, s := range fleet {
		s.awaitCondition("Ordered")
	}
	for verb, with := range perMinute() {
		t.Logf("%s: %.1f a minute without, %.1f with: %.2f for each Usage", verb, without[verb], with, (with-without[verb])/usages)
	}
}

// TestMeasureCircuitBreaker creates chains of growing size, one at a time.
func TestMeasureCircuitBreaker(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		for _, size := range []int{4, 8, 12, 16, 24, 32, 48, 64} {
			t.Run(fmt.Sprintf("Step=%t/Resources=%d", ordered, size), func(t *testing.T) {
				s := newSerialStack(t, namespaced)
				s.leftHanging = true
				if !ordered {
					s.takeStepOut()
				}
				keys := make([]string, size)
				for i := range keys {
					keys[i] = fmt.Sprint("r", i)
				}
				s.compose(s.chain(keys...))
				s.timed("becoming Ready", s.awaitReady)
				s.annotate(namespaced, "test.example.org/poke", "once")
				time.Sleep(6 * time.Second)
				t.Logf("breaker open: %t", s.composite().Condition("Responsive").False())
			})
		}
	}
}
