"""Classifies a file by its path: source, test, documentation, manifest and so on."""

import re
from enum import Flag, auto
from functools import lru_cache


class FileKind(Flag):
    """The roles that a file can have. A file may have several, or none."""

    SOURCE = auto()
    TEST = auto()
    DOCS = auto()
    MANIFEST = auto()
    LOCK = auto()
    SCHEMA = auto()
    SECURITY = auto()
    INFRASTRUCTURE = auto()
    SHIM = auto()
    GENERATED = auto()


def _under(folders: str) -> str:
    return rf"(?:^|/)(?:{folders})/"


def _named(names: str) -> str:
    return rf"(?:^|/)(?:{names})$"


def _word(words: str) -> str:
    return rf"(?:^|[/_.-])(?:{words})(?:$|[/_.-])"


_PATTERNS = {
    FileKind.SOURCE: [
        r"\.(?:pyi?|[cm]?[jt]sx?|go|java|kts?|scala|groovy|rs|rb|php|cs|fs|swift|mm?|c|cc|cpp|cxx|h|hpp|ex|erl|hs|ml|clj"
        r"|dart|lua|pl|r|jl|zig|vue|svelte|astro|elm|purs|gleam|cljs|cljc|el|rkt|nim|cr|vb|razor|sol|cu|f90|gd|sh|bash"
        r"|zsh|ps1)$"
    ],
    FileKind.TEST: [
        _under("tests?|__tests__|specs?|e2e|testdata|fixtures|__mocks__|__snapshots__|cypress"),
        _under(r"[\w.]+\.\w*tests|[\w-]+[_-]tests|(?:unit|integration)[_-]?tests|samples|examples|demos"),
        _named(r"test_[^/]*|conftest\.py|tests?\.\w+|[^/]*[._-](?:test|spec|storie|fixture)s?\.\w+"),
    ],
    FileKind.DOCS: [
        _under("docs?|documentation"),
        r"\.(?:md|markdown|mdx|rst|adoc|asciidoc)$",
        _named(r"(?:readme|changelog|changes|history|licen[cs]e|copying|notice|authors|contributing|notes)(?:\.txt)?"),
    ],
    FileKind.MANIFEST: [
        _named(
            r"package\.json|pyproject\.toml|setup\.(?:py|cfg)|pipfile|(?:\w+-)?requirements[^/]*\.(?:txt|in)|go\.mod"
            r"|environment\.ya?ml|cargo\.toml|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|libs\.versions\.toml|gemfile"
            r"|[^/]*\.(?:gemspec|csproj|fsproj|cabal)|composer\.json|mix\.exs|pubspec\.yaml|package\.swift|podfile"
            r"|deps\.edn|vcpkg\.json|conanfile\.\w+|deno\.jsonc?|requirements/[^/]*\.(?:txt|in)|\.gitmodules"
            r"|directory\.packages\.props"
        )
    ],
    FileKind.LOCK: [
        r"\.lock[b]?$",
        _named(r"package-lock\.json|pnpm-lock\.yaml|go\.sum|npm-shrinkwrap\.json|[^/]*constraints\.txt"),
    ],
    FileKind.SCHEMA: [
        _under("migrations?|migrate|alembic|schemas?|flyway|liquibase"),
        r"\.(?:sql|proto|graphql|gql|prisma|avsc|xsd|thrift)$",
        _named(r"(?:[^/]*[._-])?schema\.\w+|(?:openapi|swagger)[^/]*\.(?:json|ya?ml)"),
    ],
    FileKind.SECURITY: [
        _word("security|auth[nz]?|authentication|authori[sz]ation|oauth2?|oidc|saml|jwt|crypto|encryption|rbac|acl"),
        _word("permissions|secrets|csrf|tls"),
    ],
    FileKind.INFRASTRUCTURE: [
        _under(r"\.github/(?:workflows|actions)|\.circleci|\.buildkite|\.?ci|infra|infrastructure|terraform|k8s"),
        _under("kubernetes|helm|ansible|deploy|deployments?"),
        _named(
            r"\.gitlab-ci\.yml|\.travis\.yml|jenkinsfile|(?:azure|bitbucket)-pipelines\.yml|dockerfile[^/]*|procfile"
            r"|containerfile|(?:docker-)?compose[^/]*\.ya?ml|serverless\.yml|[^/]*\.(?:tf|hcl|bicep|dockerfile|nix)"
            r"|kustomization\.ya?ml|charts/.*\.(?:ya?ml|tpl)"
        ),
    ],
    FileKind.SHIM: [_word("shims?|polyfills?|monkey_?patch(?:es)?"), r"\.(?:patch|diff)$"],
    FileKind.GENERATED: [
        _under("vendor|third_party|node_modules|dist|generated|__generated__"),
        r"(?:\.min\.\w+|\.pb\.go|_pb2(?:_grpc)?\.pyi?|[._]generated\.[\w.]+|\.gen\.\w+|\.d\.ts)$",
    ],
}
_MATCHERS = {kind: re.compile("|".join(patterns), re.IGNORECASE) for kind, patterns in _PATTERNS.items()}
_TEST_CLASS = re.compile(r"[a-z0-9](?:Tests?|Spec|IT)\.\w+$")
_CHANGELOG = re.compile(r"change(?:log|s)|history|news|release(?:s|[-_ ]?notes?)?[./]", re.IGNORECASE)
_LAYER_OF_PROGRAM = re.compile(r"(?:^|/)(?:src|app|pkg|internal)/.*\.(?:[jt]sx?|java|kt|cs|go|py|rb|php|rs|scala)$")
_CAMEL = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


@lru_cache(maxsize=65536)
def kind_of(path: str) -> FileKind:
    """Return a file's kinds. A generated file, lock file, test, document or shim has that kind alone."""
    kinds = FileKind(0)
    for kind, matcher in _MATCHERS.items():
        if matcher.search(_CAMEL.sub("_", path) if kind in FileKind.SECURITY | FileKind.SHIM else path):
            kinds |= kind
    if _TEST_CLASS.search(path):
        kinds |= FileKind.TEST
    if _LAYER_OF_PROGRAM.search(path):
        kinds &= ~FileKind.INFRASTRUCTURE
    for overriding in (FileKind.GENERATED, FileKind.LOCK, FileKind.TEST, FileKind.DOCS, FileKind.SHIM):
        if overriding in kinds:
            return overriding
    return kinds & ~FileKind.SOURCE if kinds & (FileKind.MANIFEST | FileKind.SCHEMA) else kinds


def is_changelog(path: str) -> bool:
    """Return whether a file is a change log or a release note."""
    return kind_of(path) is FileKind.DOCS and bool(_CHANGELOG.search(path))
