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

// serveGit serves clones and fetches. The App writes through the API, so there
// is no push.
func (s *Server) serveGit(w http.ResponseWriter, r *http.Request) {
	repo, err := s.authoriseGit(r)
	if err == nil {
		if fail := s.fire(Call{Op: OpFetch, Method: r.Method, Path: r.URL.Path}).Fail; fail != nil {
			maps.Copy(w.Header(), fail.Header)
			err = refuse(fail.Status, fail.Message)
		}
	}
	var wants []byte
	if err == nil && r.Method == post {
		wants, err = readGitRequest(r)
	}
	if err != nil {
		status, body := errorJSON(err)
		if status == http.StatusUnauthorized {
			w.Header().Set("WWW-Authenticate", `Basic realm="GitHub"`)
		}
		respond(w, status, body)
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

func (s *Server) authoriseGit(r *http.Request) (*Repo, error) {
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
	return repo, s.checkGrant(t, "contents", Read)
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
