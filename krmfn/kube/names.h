/* The annotations and labels that claimpin reads or writes, and the syntax of names. */
#pragma once

#include "base/str.h"

#define CLAIMPIN_PREFIX "claimpin.dev/"
#define CLAIMPIN_VOLUME_NAME CLAIMPIN_PREFIX "volume-name"
#define CLAIMPIN_SKIP CLAIMPIN_PREFIX "skip"
#define CLAIMPIN_IGNORE CLAIMPIN_PREFIX "ignore"
#define CLAIMPIN_RESERVE CLAIMPIN_PREFIX "reserve"
#define CLAIMPIN_CARRY_OVER CLAIMPIN_PREFIX "carry-over"
#define CLAIMPIN_CARRIED_FOR CLAIMPIN_PREFIX "carried-for"
#define CLAIMPIN_EXPENDABLE CLAIMPIN_PREFIX "expendable"
#define CLAIMPIN_BACKUP CLAIMPIN_PREFIX "backup"
#define CLAIMPIN_PV_LABEL CLAIMPIN_PREFIX "pv"

#define FLUX_SSA "kustomize.toolkit.fluxcd.io/ssa"
#define FLUX_PRUNE "kustomize.toolkit.fluxcd.io/prune"
#define FLUX_RECONCILE "kustomize.toolkit.fluxcd.io/reconcile"
#define FLUX_FORCE "kustomize.toolkit.fluxcd.io/force"
#define HELM_RESOURCE_POLICY "helm.sh/resource-policy"
#define HELM_RELEASE_NAME "meta.helm.sh/release-name"
#define HELM_HOOK "helm.sh/hook"
#define HELM_RELEASE_NAMESPACE "meta.helm.sh/release-namespace"
#define ARGOCD_HOOK "argocd.argoproj.io/hook"
#define ARGOCD_SYNC_OPTIONS "argocd.argoproj.io/sync-options"

#define BIND_COMPLETED "pv.kubernetes.io/bind-completed"
#define BOUND_BY_CONTROLLER "pv.kubernetes.io/bound-by-controller"
#define PROVISIONED_BY "pv.kubernetes.io/provisioned-by"
#define BETA_STORAGE_CLASS "volume.beta.kubernetes.io/storage-class"

#define LAST_APPLIED "kubectl.kubernetes.io/last-applied-configuration"
#define LOCAL_CONFIG "config.kubernetes.io/local-config"
#define KUSTOMIZE_PREVIOUS_NAMES "internal.config.kubernetes.io/previousNames"
#define KUSTOMIZE_PREVIOUS_NAMESPACES "internal.config.kubernetes.io/previousNamespaces"
#define KUSTOMIZE_PATH "internal.config.kubernetes.io/path"
#define KUSTOMIZE_PREFIXES "internal.config.kubernetes.io/prefixes"
#define KUSTOMIZE_SUFFIXES "internal.config.kubernetes.io/suffixes"

/* How the stand-ins start that a render of a repository has for what it does not know or must not show. */
#define UNKNOWN_MARK "claimpinUnknown__"
#define SECRET_DERIVED                                                                  \
    "${fromSecret_" /* then a fingerprint of the text that was made of a Secret's value \
                     */

enum { LABEL_MAX = 63 };

/* A value that Flux substitutes or SOPS decrypts later. It equals only the same text. */
bool text_is_unknown(struct str text);

/* Whether both are given and known, and are not the same. */
bool texts_differ(struct str a, struct str b);

/* An unknown value passes each of these. */
bool name_is_valid(struct str name);
bool namespace_is_valid(struct str name);
bool label_key_is_valid(struct str key);
bool label_value_is_valid(struct str value);

/* The value of CLAIMPIN_PV_LABEL for a PV. Selectors that hold it are immutable, so it never changes. */
struct str label_for_volume(struct arena *arena, struct str name);
