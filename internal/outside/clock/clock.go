// Package clock waits, for the code that retries or paces its calls.
package clock

import (
	"context"
	"time"
)

// Sleep waits for some time. If the context ends first, it returns the context's error.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
