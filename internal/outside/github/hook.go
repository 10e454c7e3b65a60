package github

import (
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"time"
)

// Attempt is one try by GitHub at a delivery.
type Attempt struct {
	ID       int64
	Delivery string    `json:"guid"`
	At       time.Time `json:"delivered_at"`
	// Code is the HTTP status of the answer, or 0. Status is GitHub's word for it.
	Code   int `json:"status_code"`
	Status string
}

// Succeeded reports whether the delivery was acknowledged.
func (a Attempt) Succeeded() bool { return a.Code/100 == 2 }

// RedeliveryWindow is how long GitHub can send a delivery again.
func (a *App) RedeliveryWindow() time.Duration {
	if a.config.Host.isServer() {
		return 7 * 24 * time.Hour
	}
	return 3 * 24 * time.Hour
}

// Attempts lists the attempts at the App's deliveries, newest first. It ends
// after an error.
func (a *App) Attempts(ctx context.Context) iter.Seq2[Attempt, error] {
	return func(yield func(Attempt, error) bool) {
		query := url.Values{"per_page": {fmt.Sprint(pageSize)}}
		for more := true; more; {
			var attempts []Attempt
			answer, err := a.asApp(ctx, request{"listing deliveries", http.MethodGet, "app/hook/deliveries?" + query.Encode(), nil}, &attempts)
			if err != nil {
				yield(Attempt{}, err)
				return
			}
			for _, attempt := range attempts {
				if !yield(attempt, nil) {
					return
				}
			}
			query.Set("cursor", answer.cursor)
			more = answer.cursor != "" && len(attempts) > 0
		}
	}
}

// Redeliver asks GitHub to make an attempt again.
func (a *App) Redeliver(ctx context.Context, attempt int64) error {
	_, err := a.asApp(ctx, request{"redelivering", http.MethodPost, fmt.Sprintf("app/hook/deliveries/%d/attempts", attempt), nil}, nil)
	return err
}

// WebhookURL is where GitHub sends deliveries.
func (a *App) WebhookURL(ctx context.Context) (string, error) {
	var config struct{ URL string }
	_, err := a.asApp(ctx, request{"reading the webhook's settings", http.MethodGet, "app/hook/config", nil}, &config)
	return config.URL, err
}

// SetWebhookSecret changes what GitHub signs deliveries with.
func (a *App) SetWebhookSecret(ctx context.Context, secret string) error {
	_, err := a.asApp(ctx, request{"setting the webhook's secret", http.MethodPatch, "app/hook/config", map[string]string{"secret": secret}}, nil)
	return err
}
