package main

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestCollectionIsDelayedOnlyOnce(t *testing.T) {
	t.Setenv("GOGC", "")
	delayCollection()
	delayCollection()
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for range 1000 { // the setting comes back in the background, after a collection
		runtime.GC()
		metrics.Read(percent)
		if percent[0].Value.Uint64() != delayedPercent {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	delayCollection()
	metrics.Read(percent)
	if percent[0].Value.Uint64() == delayedPercent {
		t.Error("the collector still waits for the heap to grow twelvefold")
	}
}
