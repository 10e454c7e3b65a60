package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"adrbot/internal/outside/store"
	"adrbot/internal/server"
)

func inboxCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inbox",
		Short: "List the events that a server has given up on and set aside, and why",
		Args:  cobra.NoArgs,
		RunE:  withStore(listInbox),
	}
	retry := &cobra.Command{
		Use:   "retry {DELIVERY... | --all}",
		Short: "Try events that were set aside again",
		RunE:  withStore(retryInbox),
	}
	retry.Flags().Bool("all", false, "retry every event that was set aside")
	addServerFlags(cmd)
	cmd.AddCommand(retry)
	return cmd
}

func withStore(run func(*cobra.Command, *store.Store, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		config, err := serverConfig(cmd)
		if err != nil {
			return err
		}
		db, err := server.OpenStore(cmd.Context(), config)
		if err != nil {
			return err
		}
		return errors.Join(run(cmd, db, args), db.Close())
	}
}

func listInbox(cmd *cobra.Command, db *store.Store, _ []string) error {
	counts, err := db.Counts(cmd.Context())
	if err != nil {
		return err
	}
	aside, err := db.SetAside(cmd.Context())
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "%d pending, %d set aside\n", counts.Pending, len(aside))
	for _, a := range aside {
		place := a.Event.Repo.Owner + "/" + a.Event.Repo.Name
		if a.Event.Repo.Name == "" {
			place = fmt.Sprint("repository ", a.Event.Repo.ID)
		}
		if a.Event.Repo.ID == store.NoRepo {
			place = fmt.Sprint("installation ", a.Event.Repo.Installation)
		}
		if a.Event.Number != 0 {
			place += fmt.Sprint("#", a.Event.Number)
		}
		fmt.Fprintf(out, "\n%s\n  %s, %s, received %s, attempts: %d\n  %s\n", a.Event.Delivery, place, a.Event.Kind,
			a.Received.UTC().Format(time.RFC3339), a.Attempts, strings.Join(strings.Fields(a.Failure), " "))
	}
	return nil
}

func retryInbox(cmd *cobra.Command, db *store.Store, deliveries []string) error {
	all := cmd.Flag("all").Value.String() == "true"
	if all == (len(deliveries) > 0) {
		return errors.New("give either some deliveries or --all; `adrbot inbox` lists them")
	}
	if all {
		aside, err := db.SetAside(cmd.Context())
		if err != nil {
			return err
		}
		for _, a := range aside {
			deliveries = append(deliveries, a.Event.Delivery)
		}
	}
	var unknown error
	retried := 0
	for _, delivery := range deliveries {
		switch found, err := db.Retry(cmd.Context(), delivery); {
		case err != nil:
			return err
		case found:
			retried++
		default:
			unknown = errors.Join(unknown, fmt.Errorf("%s is not set aside", delivery))
		}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%d to be tried again\n", retried)
	return unknown
}
