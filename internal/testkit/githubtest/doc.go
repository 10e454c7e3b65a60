// Package githubtest is a stateful stand-in for GitHub: an Enterprise Server
// on loopback with one App, whose repositories are real bare repositories.
//
// [Start] serves the web root at [Server.URL], the API under /api/v3 and clones
// at /OWNER/REPO.git. Tests call openapi.Start instead, which also checks every
// exchange against GitHub's own description. The App signs in with [AppID] and
// [Server.PrivateKey], and is held to GitHub's permissions, limits and errors.
//
// People act through Go calls (errors are left out here):
//
//	repo, _ := gh.CreateRepo("acme/shop", githubtest.RepoSpec{
//		Files:         map[string]string{"README.md": "# Shop\n"},
//		Collaborators: map[string]githubtest.Permission{"ada": githubtest.Write},
//	})
//	gh.Webhooks.SetURL(appURL + "/webhook") // nothing is sent before this
//	ada := repo.As("ada")
//	n, _ := ada.OpenPull(githubtest.PullSpec{
//		Title:   "Use pgx",
//		Changes: []githubtest.Change{{Files: map[string]string{"db.go": "package db\n"}}},
//	})
//	ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash})
//	gh.Webhooks.Wait(ctx)
//
// What a [Person] or the App does is sent to the App by [Webhooks], where a
// test can hold, reorder, drop and repeat deliveries. A [Repo] shows the result
// as plain values, such as [Repo.Comments], [Repo.Pulls] and [Repo.Files].
// [Server.Calls] and [Server.Mentions] show what the App asked for and whom it
// notified, and [Server.Inject] makes chosen requests fail or lose a race.
// [Server.SetTokenLag] and [Repo.SetRefLag] make GitHub slow to hear of a change,
// and [Repo.SetRules] limits what the App may push.
//
// [Person.Enqueue], [Person.Retarget] and [Person.Rerun] ask for checks.
//
// [Server.Install], [Server.Uninstall], [Repo.Remove] and [Repo.Transfer] change
// what the App has. The web root also takes a [Manifest], and the API lists and
// repeats deliveries.
//
// [Server.StartRunner] stands in for GitHub Actions, and [Repo.WorkflowToken]
// gives a token with a workflow's limits.
//
// Everything is safe for concurrent use.
package githubtest
