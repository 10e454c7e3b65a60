package githubtest

import "net/http"

// route is one operation of the API.
type route struct {
	op, method, path string
	status           int    // on success
	grant            string // what the token needs: to read for a GET, else to write
	handle           func(*request) (any, error)
}

// byIssue is the grant of a route that needs issues on an issue and
// pull_requests on a pull request, and so checks for itself.
const byIssue = ""

const (
	get, post, patch, del  = http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete
	ok, created, noContent = http.StatusOK, http.StatusCreated, http.StatusNoContent
	accepted               = http.StatusAccepted
)

// appRoutes take the App's JWT.
var appRoutes = []route{
	{op: "apps/get-authenticated", method: get, path: "/app", status: ok, handle: getApp},
	{op: opCreateToken, method: post, path: "/app/installations/{id:[0-9]+}/access_tokens", status: created, handle: createToken},
	{op: "apps/list-installations", method: get, path: "/app/installations", status: ok, handle: listInstallations},
	{op: "apps/get-webhook-config-for-app", method: get, path: "/app/hook/config", status: ok, handle: getHookConfig},
	{op: "apps/update-webhook-config-for-app", method: patch, path: "/app/hook/config", status: ok, handle: updateHookConfig},
	{op: "apps/list-webhook-deliveries", method: get, path: "/app/hook/deliveries", status: ok, handle: listAttempts},
	{op: "apps/redeliver-webhook-delivery", method: post, path: "/app/hook/deliveries/{id:[0-9]+}/attempts", status: accepted, handle: redeliver},
}

// conversionRoute takes no credentials.
var conversionRoute = route{op: "apps/create-from-manifest", method: post, path: "/app-manifests/{code}/conversions", status: created}

const opCreateToken = "apps/create-installation-access-token"

// repoRoutes take an installation token. Their paths follow a repository's.
var repoRoutes = []route{
	{"repos/get", get, "", ok, "metadata", getRepo},
	{"repos/get-collaborator-permission-level", get, "/collaborators/{login}/permission", ok, "metadata", getPermission},
	{"repos/get-content", get, "/contents/{path:.+}", ok, "contents", getContent},
	{"repos/list-pull-requests-associated-with-commit", get, "/commits/{ref}/pulls", ok, "pull_requests", listCommitPulls},

	{"issues/list-for-repo", get, "/issues", ok, "issues", listIssues},
	{"issues/create", post, "/issues", created, "issues", createIssue},
	{"issues/get", get, "/issues/{number:[0-9]+}", ok, byIssue, getIssue},
	{"issues/update", patch, "/issues/{number:[0-9]+}", ok, byIssue, updateIssue},
	{"issues/add-labels", post, "/issues/{number:[0-9]+}/labels", ok, byIssue, addLabels},
	{"issues/list-comments", get, "/issues/{number:[0-9]+}/comments", ok, byIssue, listComments},
	{"issues/list-comments-for-repo", get, "/issues/comments", ok, "issues", listRepoComments},
	{"issues/create-comment", post, "/issues/{number:[0-9]+}/comments", created, byIssue, createComment},
	{"issues/get-comment", get, "/issues/comments/{id:[0-9]+}", ok, byIssue, getComment},
	{"issues/update-comment", patch, "/issues/comments/{id:[0-9]+}", ok, byIssue, updateComment},
	{"reactions/create-for-issue-comment", post, "/issues/comments/{id:[0-9]+}/reactions", created, byIssue, createReaction},

	{"pulls/list", get, "/pulls", ok, "pull_requests", listPulls},
	{"pulls/create", post, "/pulls", created, "pull_requests", createPull},
	{"pulls/get", get, "/pulls/{number:[0-9]+}", ok, "pull_requests", onPull(getPull)},
	{"pulls/update", patch, "/pulls/{number:[0-9]+}", ok, "pull_requests", onPull(updatePull)},
	{"pulls/list-files", get, "/pulls/{number:[0-9]+}/files", ok, "pull_requests", onPull(listFiles)},
	{"pulls/list-commits", get, "/pulls/{number:[0-9]+}/commits", ok, "pull_requests", onPull(listCommits)},
	{"pulls/list-reviews", get, "/pulls/{number:[0-9]+}/reviews", ok, "pull_requests", onPull(listReviews)},
	{"pulls/list-review-comments", get, "/pulls/{number:[0-9]+}/comments", ok, "pull_requests", onPull(listReviewComments)},
	{"pulls/request-reviewers", post, "/pulls/{number:[0-9]+}/requested_reviewers", created, "pull_requests", onPull(requestReviewers)},

	{"git/get-ref", get, "/git/ref/{ref:.+}", ok, "contents", unlessEmpty(getRef)},
	{"git/create-ref", post, "/git/refs", created, "contents", unlessEmpty(createRef)},
	{"git/update-ref", patch, "/git/refs/{ref:.+}", ok, "contents", unlessEmpty(updateRef)},
	{"git/delete-ref", del, "/git/refs/{ref:.+}", noContent, "contents", unlessEmpty(deleteRef)},
	{"git/create-blob", post, "/git/blobs", created, "contents", unlessEmpty(createBlob)},
	{"git/create-tree", post, "/git/trees", created, "contents", unlessEmpty(createTree)},
	{"git/create-commit", post, "/git/commits", created, "contents", unlessEmpty(createCommit)},

	{"checks/create", post, "/check-runs", created, "checks", createCheckRun},
	{"checks/update", patch, "/check-runs/{id:[0-9]+}", ok, "checks", updateCheckRun},
	{"checks/list-for-ref", get, "/commits/{ref:.+}/check-runs", ok, "checks", listCheckRuns},
}
