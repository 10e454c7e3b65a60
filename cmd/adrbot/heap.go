package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

const delayedPercent = 1200

// delayCollection lets the heap reach 48 MB before the first collection, and
// not 4 MB. Most commands end before that, and so spend no time on it.
// Only the first call does anything: a second would take the raised setting for the usual one.
var delayCollection = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(delayedPercent)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
})
