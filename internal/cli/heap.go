package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// limitHeapGrowth keeps the garbage between two collections small, from now on.
//
// By default the heap may double between collections. A large heap here is nearly all draws,
// which hold no pointers, so collecting it more often costs little and saves much memory.
func limitHeapGrowth() {
	const (
		garbageBytes = 16 << 20
		leastPercent = 10
		usualPercent = 100
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * garbageBytes / max(live[0].Value.Uint64(), 1)
	debug.SetGCPercent(int(max(leastPercent, min(percent, usualPercent))))

	// Nothing refers to this pointer, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { limitHeapGrowth() }, struct{}{})
}
