package githubtest

import (
	"bytes"
	"compress/gzip"
	"io"
	"maps"
	"net/http"
	"strings"

	"github.com/gorilla/mux"
)

// serveGit serves clones and fetches.
func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	repo, wants, err := s.readGit(r, Read)
	if err == nil {
		err = s.fire(Call{Op: OpFetch, Method: r.Method, Path: r.URL.Path}).Fail.refusal(w.Header())
	}
	if err != nil {
		refuseGit(w, err)
		return
	}
	protocol := r.Header.Get("Git-Protocol")
	w.Header().Set("Content-Type", "application/x-git-upload-pack-result")
	if wants == nil {
		w.Header().Set("Content-Type", "application/x-git-upload-pack-advertisement")
		if !strings.Contains(protocol, "version=2") {
			_, _ = io.WriteString(w, "001e# service=git-upload-pack\n0000")
		}
	}
	// git reports its failures to the client inside the response.
	switch {
	case wants == nil:
		_ = repo.git.UploadPack(r.Context(), protocol, nil, w)
	case bytes.Contains(wants, []byte("command=ls-refs")):
		var listing strings.Builder
		_ = repo.git.UploadPack(r.Context(), protocol, bytes.NewReader(wants), &listing)
		_, _ = io.WriteString(w, repo.staleListing(listing.String()))
	default:
		_ = repo.git.UploadPack(r.Context(), protocol, bytes.NewReader(wants), w)
	}
}

// servePush takes pushes to refs of an application's own. Branches are moved through
// the API, where the stand-in applies rules and sends events.
func (s *Server) servePush(w http.ResponseWriter, r *http.Request) {
	repo, request, err := s.readGit(r, Write)
	if err != nil {
		refuseGit(w, err)
		return
	}
	var answer bytes.Buffer
	kind := "result"
	if request == nil {
		kind = "advertisement"
		answer.WriteString("001f# service=git-receive-pack\n0000")
	}
	fault := s.fire(Call{Op: OpPush, Method: r.Method, Path: r.URL.Path, Write: request != nil})
	if fault.Fail == nil || fault.AfterWrite {
		_ = repo.git.ReceivePack(request, &answer) // git reports its failures to the client inside the answer
	}
	if err := fault.Fail.refusal(w.Header()); err != nil {
		refuseGit(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/x-git-receive-pack-"+kind)
	_, _ = answer.WriteTo(w) // fails only when the client has gone
}

// refusal is the error that an injected failure stands for, or nil if there is none.
func (f *Failure) refusal(header http.Header) error {
	if f == nil {
		return nil
	}
	maps.Copy(header, f.Header)
	return refuse(f.Status, f.Message)
}

func refuseGit(w http.ResponseWriter, err error) {
	status, body := errorJSON(err)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
	}
	respond(w, status, body)
}

// readGit authorises a request of git's. Its body is nil if it only asks for the refs.
func (s *Server) readGit(r *http.Request, needed Permission) (_ *Repo, body []byte, _ error) {
	repo, err := s.authoriseGit(r, needed)
	if err == nil && r.Method == post {
		body, err = readGitRequest(r)
	}
	return repo, body, err
}

func (s *Server) authoriseGit(r *http.Request, needed Permission) (*Repo, error) {
	user, secret, _ := r.BasicAuth()
	if user != "x-access-token" {
		return nil, errBadCredentials
	}
	t, err := s.checkToken(secret)
	if err != nil {
		return nil, err
	}
	repo, err := s.visibleRepo(t, mux.Vars(r)["owner"]+"/"+mux.Vars(r)["repo"])
	if err != nil {
		return nil, err
	}
	return repo, s.checkGrant(t, "contents", needed)
}

// readGitRequest reads the whole body, since net/http closes it once the
// response has begun.
func readGitRequest(r *http.Request) ([]byte, error) {
	if r.Header.Get("Content-Encoding") != "gzip" {
		return io.ReadAll(r.Body)
	}
	body, err := gzip.NewReader(r.Body)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(body)
}
