package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// firstAttempt is past 2^53, as GitHub's ids of attempts are.
const firstAttempt = 1<<53 + 1

// attempt is one try at a delivery. Its id is firstAttempt plus its place in
// the log.
type attempt struct {
	id       int64
	delivery *Delivery
	at       time.Time
	status   int
	again    bool
}

// record logs an attempt. The caller holds w.mu.
func (w *Webhooks) record(d *Delivery, status int) {
	w.log = append(w.log, attempt{firstAttempt + int64(len(w.log)), d, time.Now(), status, len(d.Statuses) > 0})
}

func (a attempt) json() object {
	status := fmt.Sprint("Invalid HTTP Response: ", a.status)
	switch a.status / 100 {
	case 0:
		status = "timed out"
	case 2:
		status = "OK"
	}
	return object{
		"id": a.id, "guid": a.delivery.GUID, "delivered_at": stamp(a.at), "redelivery": a.again, "duration": 0.1,
		"status": status, "status_code": a.status, "event": a.delivery.Event, "action": orNull(a.delivery.Action),
	}.withAll(nil, "installation_id repository_id")
}

// listAttempts pages by cursor, newest first.
func listAttempts(q *request) (any, error) {
	w := q.server.Webhooks
	w.mu.Lock()
	defer w.mu.Unlock()
	end := min(q.positive("cursor", len(w.log)), len(w.log))
	start := max(end-min(q.positive("per_page", 30), 100), 0)
	if start > 0 {
		query := q.URL.Query()
		query.Set("cursor", strconv.Itoa(start))
		q.header.Set("Link", fmt.Sprintf(`<%s%s?%s>; rel="next"`, q.server.URL, q.URL.Path, query.Encode()))
	}
	attempts := each(w.log[start:end], attempt.json)
	slices.Reverse(attempts)
	return attempts, nil
}

func redeliver(q *request) (any, error) {
	w := q.server.Webhooks
	w.mu.Lock()
	defer w.mu.Unlock()
	i := q.id("id") - firstAttempt
	if i < 0 || i >= int64(len(w.log)) {
		return nil, refuse(http.StatusUnprocessableEntity, "The delivery cannot be found")
	}
	w.setQueue(append(w.queue, w.log[i].delivery))
	return object{}, nil
}

func getHookConfig(q *request) (any, error) {
	_, to, _ := q.server.Webhooks.peek()
	return object{"url": to.url, "content_type": "json", "insecure_ssl": "0", "secret": "********"}, nil
}

func updateHookConfig(q *request) (any, error) {
	var in struct{ URL, Secret string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	w := q.server.Webhooks
	w.mu.Lock()
	w.url, w.secret = cmp.Or(in.URL, w.url), cmp.Or(in.Secret, w.secret)
	w.mu.Unlock()
	return getHookConfig(q)
}
