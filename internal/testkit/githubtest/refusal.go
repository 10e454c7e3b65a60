package githubtest

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"unicode/utf8"
)

const rateLimitMessage = "API rate limit exceeded for installation."

var (
	errNotFound       = refuse(http.StatusNotFound, "Not Found")
	errBadCredentials = refuse(http.StatusUnauthorized, "Bad credentials")
	errNotAccessible  = refuse(http.StatusForbidden, "Resource not accessible by integration")
	errSuspended      = refuse(http.StatusForbidden, "This installation has been suspended")
	errArchived       = refuse(http.StatusForbidden, "Repository was archived so is read-only.")
	errEmpty          = refuse(http.StatusConflict, "Git Repository is empty.")
	errNoRef          = unprocessable("Reference does not exist")
)

// refusal is an error as GitHub words it.
type refusal struct {
	status  int
	message string
	detail  object // the one entry of "errors", if any
}

func (e *refusal) Error() string {
	if e.detail != nil {
		return fmt.Sprintf("%s: %s", e.message, e.detail["message"])
	}
	return e.message
}

func refuse(status int, message string) error { return &refusal{status: status, message: message} }

func unprocessable(format string, args ...any) error {
	return refuse(http.StatusUnprocessableEntity, fmt.Sprintf(format, args...))
}

func invalid(resource, format string, args ...any) error {
	return &refusal{
		status: http.StatusUnprocessableEntity, message: "Validation Failed",
		detail: object{"resource": resource, "code": "custom", "message": fmt.Sprintf(format, args...)},
	}
}

// errorJSON gives the status and body for err. Anything but a refusal is the
// stand-in's own failure.
func errorJSON(err error) (int, object) {
	e := &refusal{status: http.StatusInternalServerError, message: err.Error()}
	errors.As(err, &e)
	body := object{"message": e.message, "status": strconv.Itoa(e.status), "documentation_url": "https://docs.github.com/rest"}
	if e.detail != nil {
		body["errors"] = []object{e.detail}
	}
	return e.status, body
}

func checkLength(resource, field, text string, limit int) error {
	if utf8.RuneCountInString(text) > limit {
		return invalid(resource, "%s is too long (maximum is %d characters)", field, limit)
	}
	return nil
}
