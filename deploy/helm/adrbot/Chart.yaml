apiVersion: v2
name: adrbot
description: A GitHub App that keeps a repository's decision log, and never invents a reason
type: application
version: 0.2.0
kubeVersion: ">=1.23.0-0"
