package forge

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// ErrRaced says that a branch or pull request was not as expected, because
// someone changed it meanwhile. Looking again will help.
var ErrRaced = errors.New("the branch changed meanwhile")

// Refused is GitHub saying no. Trying again will not help until a person
// changes something: a permission, a ruleset, a lock.
type Refused struct {
	Doing   string // "creating a comment"
	Status  int
	Message string // GitHub's own words
}

func (e *Refused) Error() string {
	return fmt.Sprintf("GitHub refused %s: %s (%d)", e.Doing, e.Message, e.Status)
}

// IsRefused reports whether err is a *Refused.
func IsRefused(err error) bool {
	var refused *Refused
	return errors.As(err, &refused)
}

// BreaksRule reports whether err says that a ruleset or a branch's protection
// forbids a push.
func BreaksRule(err error) bool {
	refused, ok := errors.AsType[*Refused](err)
	if !ok {
		return false
	}
	message := strings.ToLower(refused.Message)
	return slices.ContainsFunc(ruleWords, func(word string) bool { return strings.Contains(message, word) })
}

var ruleWords = []string{"rule violation", "protected branch", "force-push", "force push", "merge commit"}

// BarsWorkflowPulls reports whether err says that the repository's settings do not
// let workflows open pull requests.
func BarsWorkflowPulls(err error) bool {
	refused, ok := errors.AsType[*Refused](err)
	return ok && strings.Contains(refused.Message, "not permitted to create or approve pull requests")
}

const (
	notFound = 404
	gone     = 410
	invalid  = 422
)

// IsInvalid reports whether err says that GitHub will not take what was sent.
func IsInvalid(err error) bool {
	refused, ok := errors.AsType[*Refused](err)
	return ok && refused.Status == invalid
}

// Invalid is the refusal of something that cannot be done as it was asked.
func Invalid(doing, why string) error {
	return &Refused{Doing: doing, Status: invalid, Message: why}
}

// Missing is the refusal of a thing that does not exist.
func Missing(doing string) error {
	return &Refused{Doing: doing, Status: notFound, Message: "Not Found"}
}

// IsMissing reports whether err says that a thing does not exist, or no longer does.
func IsMissing(err error) bool {
	refused, ok := errors.AsType[*Refused](err)
	return ok && (refused.Status == notFound || refused.Status == gone)
}

// Throttled says that work must wait for a rate limit. It is not a failure.
type Throttled struct{ Until time.Time }

func (e *Throttled) Error() string {
	return "rate limited until " + e.Until.UTC().Format(time.RFC3339)
}

// IsThrottled reports whether err is a *Throttled.
func IsThrottled(err error) bool {
	_, throttled := errors.AsType[*Throttled](err)
	return throttled
}
