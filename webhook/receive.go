package webhook

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"adrbot/internal/text/lazy"
)

// answer is a response. GitHub shows its text beside the delivery.
type answer struct {
	status int
	text   string
}

var (
	stored       = answer{http.StatusAccepted, "stored"}
	ignored      = answer{http.StatusOK, "of no interest"}
	badSignature = answer{http.StatusUnauthorized, "the SHA-256 signature is missing or wrong: check the webhook secret"}
	tooLarge     = answer{http.StatusRequestEntityTooLarge, "the body is over 25 MB"}
	notSetUp     = answer{http.StatusServiceUnavailable, "adrbot has no webhook secret yet"}
	busy         = answer{http.StatusServiceUnavailable, "too many large deliveries at once"}
	notStored    = answer{http.StatusServiceUnavailable, "the delivery could not be stored"}
)

func malformed(why string) answer { return answer{http.StatusBadRequest, "malformed: " + why} }

var deliveryID = lazy.Regexp(`^[\w.:-]{1,100}$`)

type receiver struct {
	Config
	memory memory
	count  *prometheus.CounterVec
}

func (h *receiver) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	delivery := r.Header.Get("X-GitHub-Delivery")
	if !deliveryID().MatchString(delivery) {
		delivery = ""
	}
	a := h.receive(r, delivery)
	h.count.WithLabelValues(strconv.Itoa(a.status)).Inc()
	level := slog.LevelDebug
	if a.status >= http.StatusBadRequest {
		level = slog.LevelWarn
	}
	h.Log.Log(r.Context(), level, "delivery answered", "delivery", delivery, "status", a.status, "answer", a.text)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(a.status)
	fmt.Fprintln(w, a.text)
}

func (h *receiver) receive(r *http.Request, delivery string) answer {
	secret := h.Secret()
	digest, isSHA256 := strings.CutPrefix(r.Header.Get("X-Hub-Signature-256"), "sha256=")
	signature, err := hex.DecodeString(digest)
	switch {
	case r.ContentLength > maxBody:
		return tooLarge
	case !isSHA256 || err != nil || len(signature) != sha256.Size:
		return badSignature
	case secret == "":
		return notSetUp
	}
	body, release, err := h.memory.read(r)
	defer release()
	switch {
	case errors.Is(err, errTooLarge):
		return tooLarge
	case errors.Is(err, errNoMemory):
		return busy
	case err != nil:
		return malformed("the body was cut short")
	}
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	if !hmac.Equal(mac.Sum(nil), signature) {
		return badSignature
	}
	return h.store(r, delivery, body)
}

func (h *receiver) store(r *http.Request, delivery string, body []byte) answer {
	name := r.Header.Get("X-GitHub-Event")
	if name == "" || delivery == "" {
		return malformed("it needs the headers X-GitHub-Event and X-GitHub-Delivery")
	}
	// Tools such as curl call any body a form.
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded") && len(body) > 0 && body[0] != '{' {
		form, err := url.ParseQuery(string(body))
		if err != nil {
			return malformed("the body is not a form")
		}
		body = []byte(form.Get("payload"))
	}
	events, err := translate(name, delivery, body)
	switch {
	case err != nil:
		return malformed(err.Error())
	case len(events) == 0:
		return ignored
	}
	if err := h.Inbox.Add(r.Context(), events...); err != nil {
		h.Log.Error("cannot store a delivery", "delivery", delivery, "error", err)
		return notStored
	}
	return stored
}
