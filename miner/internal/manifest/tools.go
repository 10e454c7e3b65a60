package manifest

import (
	"path"
	"strings"
)

// toolFiles maps a file's name to the tool that it shows to be in use.
var toolFiles = map[string]string{
	"package-lock.json": "npm", "yarn.lock": "Yarn", "pnpm-lock.yaml": "pnpm", "bun.lockb": "Bun", "bun.lock": "Bun",
	"poetry.lock": "Poetry", "pipfile.lock": "Pipenv", "uv.lock": "uv", "pdm.lock": "PDM", "pixi.lock": "pixi",
	"lerna.json": "Lerna", "nx.json": "Nx", "turbo.json": "Turborepo", "rush.json": "Rush",
	"makefile": "Make", "justfile": "`just`", "taskfile.yml": "Taskfile", "taskfile.yaml": "Taskfile", "magefile.go": "Mage",
	"tox.ini": "tox", "noxfile.py": "nox", "gulpfile.js": "gulp", "gruntfile.js": "Grunt",
	"module.bazel": "Bazel", "meson.build": "Meson", "configure.ac": "Autotools", "gradlew": "Gradle", "mvnw": "Maven",
	"tslint.json": "TSLint", "biome.json": "Biome", "biome.jsonc": "Biome", "dprint.json": "dprint",
	".flake8": "flake8", ".pylintrc": "Pylint", "ruff.toml": "Ruff", ".ruff.toml": "Ruff", "mypy.ini": "mypy", "pyrightconfig.json": "Pyright",
	".rubocop.yml": "RuboCop", ".standard.yml": "standardrb", ".hound.yml": "Hound",
	"lefthook.yml": "Lefthook", ".pre-commit-config.yaml": "`pre-commit`", "mkdocs.yml": "MkDocs", "book.toml": "mdBook",
	".travis.yml": "Travis CI", "jenkinsfile": "Jenkins", ".gitlab-ci.yml": "GitLab CI", "appveyor.yml": "AppVeyor", ".appveyor.yml": "AppVeyor",
	"azure-pipelines.yml": "Azure Pipelines", ".drone.yml": "Drone", ".cirrus.yml": "Cirrus CI",
	"dependabot.yml": "Dependabot", "dependabot.yaml": "Dependabot", "renovate.json": "Renovate", "renovate.json5": "Renovate",
	"release-please-config.json": "release-please", ".goreleaser.yml": "GoReleaser", ".goreleaser.yaml": "GoReleaser",
	".tool-versions": "asdf", "mise.toml": "mise", ".mise.toml": "mise", ".nvmrc": "nvm", "podfile": "CocoaPods", "cartfile": "Carthage",
	"vercel.json": "Vercel", "netlify.toml": "Netlify", "fly.toml": "Fly.io", "vagrantfile": "Vagrant",
}

// toolConfigs maps the NAME of NAME.config.js and .NAMErc to its tool.
var toolConfigs = map[string]string{
	"webpack": "webpack", "rollup": "Rollup", "vite": "Vite", "rspack": "Rspack", "tsup": "tsup", "tsdown": "tsdown", "babel": "Babel", "swc": "SWC",
	"eslint": "ESLint", "prettier": "Prettier", "oxlint": "Oxlint", "oxfmt": "oxfmt", "jshint": "JSHint", "jest": "Jest", "vitest": "Vitest", "mocha": "Mocha", "karma": "Karma",
	"playwright": "Playwright", "cypress": "Cypress", "docusaurus": "Docusaurus", "astro": "Astro", "gatsby": "Gatsby", "renovate": "Renovate",
}

// Tool returns the tool that a file belongs to, or "".
func Tool(file string) string {
	name := strings.ToLower(path.Base(file))
	switch {
	case toolFiles[name] != "":
		return toolFiles[name]
	case file == ".circleci/config.yml":
		return "CircleCI"
	case strings.HasPrefix(file, ".github/workflows/"):
		return "GitHub Actions"
	case strings.HasPrefix(file, ".husky/"):
		return "Husky"
	}
	if tool, _, ok := strings.Cut(name, ".conf"); ok {
		return toolConfigs[tool]
	}
	if dotted, ok := strings.CutPrefix(name, "."); ok {
		dotted, _, _ = strings.Cut(dotted, ".")
		return toolConfigs[strings.TrimSuffix(dotted, "rc")]
	}
	return ""
}

func (d *Delta) addTool(file File) {
	tool := Tool(file.Path)
	switch dep := (Dependency{Name: tool, File: file.Path, Tool: true}); {
	case tool == "":
	case file.Status == Added:
		d.In = append(d.In, dep)
	// One workflow among many says nothing of the service that runs them.
	case file.Status == Removed && tool != "GitHub Actions":
		d.Out = append(d.Out, dep)
	}
}
