/* One table for each kind of applier and source. tests/repo/test_fields.py holds those of Flux against its
 * CustomResourceDefinitions. List the fields of a modelled map one by one, so that a new one stands out. */
#include "repo/fields.h"

#define REFERENCE(path) path ".apiVersion " path ".kind " path ".name " path ".namespace "
#define PATCHES(path)                                                                      \
    path ".patch " path ".target.group " path ".target.version " path ".target.kind " path \
         ".target.name " path ".target.namespace " path ".target.labelSelector " path      \
         ".target.annotationSelector "
#define IMAGES(path) path ".name " path ".newName " path ".newTag " path ".digest "
#define COMMON_METADATA "commonMetadata.labels commonMetadata.annotations "
#define REMEDIATION(path)                                                     \
    path ".remediation.retries " path ".remediation.ignoreTestFailures " path \
         ".remediation.remediateLastFailure "
#define WAITING(path) path ".timeout " path ".disableWait " path ".disableWaitForJobs "
#define VALIDATION(path) \
    path ".disableOpenAPIValidation " path ".disableSchemaValidation " path ".disableTakeOwnership "
/* When and as whom a source is fetched. A suspended source is judged as it will be once it is resumed. */
#define FETCHING "interval timeout suspend provider secretRef accessFrom "

/* clang-format off */
const struct field_table field_tables[] = {
    {"kustomize.toolkit.fluxcd.io", "Kustomization", {
        [FIELD_RENDERS] =
            REFERENCE("sourceRef") PATCHES("patches") IMAGES("images") COMMON_METADATA
            "path components ignoreMissingComponents targetNamespace namePrefix nameSuffix kubeConfig "
            "postBuild.substitute postBuild.substituteStrategy postBuild.substituteFrom.kind "
            "postBuild.substituteFrom.name postBuild.substituteFrom.optional",
        [FIELD_DELETES] = "prune force deletionPolicy suspend",
        [FIELD_IDLE] =
            "interval retryInterval timeout wait dependsOn healthChecks healthCheckExprs serviceAccountName "
            "decryption validation buildMetadata",
        [FIELD_UNMODELLED] = "patchesStrategicMerge patchesJson6902",
    }},
    {"helm.toolkit.fluxcd.io", "HelmRelease", {
        [FIELD_RENDERS] =
            REFERENCE("chartRef") REFERENCE("chart.spec.sourceRef") COMMON_METADATA
            PATCHES("postRenderers.kustomize.patches") IMAGES("postRenderers.kustomize.images")
            "postRenderers.kustomize.patchesStrategicMerge postRenderers.kustomize.patchesJson6902 "
            "chart.spec.chart chart.spec.version chart.spec.valuesFiles chart.spec.ignoreMissingValuesFiles "
            "values valuesFrom.kind valuesFrom.name valuesFrom.valuesKey valuesFrom.targetPath "
            "valuesFrom.optional valuesFrom.literal install.disableHooks upgrade.disableHooks "
            "postRenderStrategy kubeConfig",
        [FIELD_DELETES] =
            REMEDIATION("install") REMEDIATION("upgrade")
            "releaseName targetNamespace storageNamespace suspend chart.spec.reconcileStrategy "
            "install.serverSideApply install.strategy.name upgrade.serverSideApply upgrade.strategy.name "
            "upgrade.remediation.strategy upgrade.force upgrade.cleanupOnFail upgrade.chartNameChangeStrategy "
            "rollback.serverSideApply rollback.force rollback.cleanupOnFail rollback.disableHooks "
            "uninstall.deletionPropagation uninstall.disableHooks uninstall.keepHistory",
        [FIELD_IDLE] =
            WAITING("install") WAITING("upgrade") WAITING("rollback") VALIDATION("install") VALIDATION("upgrade")
            "interval timeout dependsOn healthCheckExprs waitStrategy serviceAccountName persistentClient "
            "maxHistory driftDetection test chart.metadata chart.spec.interval chart.spec.verify "
            "install.createNamespace install.crds install.skipCRDs install.replace install.strategy.retryInterval "
            "upgrade.crds upgrade.strategy.retryInterval rollback.recreate uninstall.timeout uninstall.disableWait",
        /* With preserveValues, the values depend on every earlier revision of the release. */
        [FIELD_UNMODELLED] = "upgrade.preserveValues chart.spec.valuesFile",
    }},
    {"source.toolkit.fluxcd.io", "GitRepository", {
        [FIELD_RENDERS] =
            "url ref.branch ref.tag ref.semver ref.name ref.commit ignore sparseCheckout recurseSubmodules "
            "include.repository.name include.fromPath include.toPath",
        [FIELD_IDLE] = FETCHING "proxySecretRef serviceAccountName verify gitImplementation",
    }},
    {"source.toolkit.fluxcd.io", "OCIRepository", {
        [FIELD_RENDERS] =
            "url ref.tag ref.semver ref.semverFilter ref.digest ignore insecure layerSelector.mediaType "
            "layerSelector.operation",
        [FIELD_IDLE] = FETCHING "certSecretRef proxySecretRef serviceAccountName verify",
    }},
    {"source.toolkit.fluxcd.io", "Bucket", {
        [FIELD_RENDERS] = "endpoint bucketName prefix ignore",
        [FIELD_IDLE] = FETCHING "certSecretRef proxySecretRef serviceAccountName insecure region sts",
    }},
    {"source.toolkit.fluxcd.io", "HelmRepository", {
        [FIELD_RENDERS] = "url type insecure",
        [FIELD_IDLE] = FETCHING "certSecretRef passCredentials",
    }},
    {"source.toolkit.fluxcd.io", "HelmChart", {
        [FIELD_RENDERS] = REFERENCE("sourceRef") "chart version valuesFiles ignoreMissingValuesFiles",
        [FIELD_DELETES] = "reconcileStrategy",
        [FIELD_IDLE] = "interval suspend verify accessFrom",
        [FIELD_UNMODELLED] = "valuesFile",
    }},
    {"source.toolkit.fluxcd.io", "ExternalArtifact", {
        [FIELD_RENDERS] = REFERENCE("sourceRef"),
    }},
    {"source.extensions.fluxcd.io", "ArtifactGenerator", {
        [FIELD_RENDERS] =
            "sources.alias sources.kind sources.name sources.namespace artifacts.name artifacts.copy.from "
            "artifacts.copy.to artifacts.copy.exclude artifacts.copy.strategy",
        [FIELD_IDLE] = "artifacts.revision artifacts.originRevision",
    }},
    {"fluxcd.controlplane.io", "ResourceSet", {
        [FIELD_RENDERS] = COMMON_METADATA "inputs inputsFrom inputStrategy resources resourcesTemplate steps",
        [FIELD_IDLE] = "dependsOn wait serviceAccountName",
    }},
    {"argoproj.io", "Application", {
        [FIELD_RENDERS] =
            PATCHES("source.kustomize.patches")
            "source.repoURL source.targetRevision source.path source.chart source.ref source.plugin "
            "source.directory.recurse source.directory.include source.directory.exclude source.directory.jsonnet "
            "source.helm.valueFiles source.helm.ignoreMissingValueFiles source.helm.values source.helm.valuesObject "
            "source.helm.parameters.name source.helm.parameters.value source.helm.parameters.forceString "
            "source.helm.fileParameters.name source.helm.fileParameters.path source.helm.releaseName "
            "source.helm.namespace source.helm.kubeVersion source.helm.apiVersions source.helm.skipCrds "
            "source.kustomize.namePrefix source.kustomize.nameSuffix source.kustomize.namespace "
            "source.kustomize.commonLabels source.kustomize.commonAnnotations source.kustomize.images "
            "source.kustomize.labelWithoutSelector source.kustomize.labelIncludeTemplates "
            "source.kustomize.replicas.name source.kustomize.replicas.count source.kustomize.patches.path "
            "source.kustomize.patches.options source.kustomize.components source.kustomize.ignoreMissingComponents "
            "sourceHydrator.syncSource.targetBranch sourceHydrator.syncSource.path",
        [FIELD_DELETES] =
            "destination.server destination.name destination.namespace syncPolicy.syncOptions "
            "syncPolicy.automated.enabled syncPolicy.automated.prune syncPolicy.automated.allowEmpty "
            "ignoreDifferences",
        [FIELD_IDLE] =
            "project info revisionHistoryLimit syncPolicy.retry syncPolicy.automated.selfHeal "
            "syncPolicy.managedNamespaceMetadata source.name source.helm.version source.helm.passCredentials "
            "source.helm.skipSchemaValidation source.helm.skipTests source.kustomize.version "
            "source.kustomize.forceCommonLabels source.kustomize.forceCommonAnnotations sourceHydrator.hydrateTo",
        [FIELD_UNMODELLED] =
            "source.kustomize.commonAnnotationsEnvsubst source.kustomize.kubeVersion source.kustomize.apiVersions",
    }, KEYS("sources", "source", "sourceHydrator.drySource", "source")},
    /* The spec of a template is surveyed in each Application that it makes. */
    {"argoproj.io", "ApplicationSet", {
        [FIELD_RENDERS] =
            "template.metadata template.spec templatePatch goTemplate generators.selector "
            "generators.list.elements generators.list.elementsYaml generators.list.template "
            "generators.git.repoURL generators.git.revision generators.git.directories.path "
            "generators.git.directories.exclude generators.git.files.path generators.git.files.exclude "
            "generators.git.pathParamPrefix generators.git.values generators.git.template "
            "generators.clusters.selector generators.clusters.values generators.clusters.template "
            "generators.clusters.flatList generators.matrix.template generators.merge.mergeKeys "
            "generators.merge.template generators.scmProvider generators.pullRequest "
            "generators.clusterDecisionResource generators.plugin",
        [FIELD_DELETES] = "syncPolicy.applicationsSync syncPolicy.preserveResourcesOnDeletion",
        [FIELD_IDLE] =
            "goTemplateOptions applyNestedSelectors strategy preservedFields ignoreApplicationDifferences "
            "generators.git.requeueAfterSeconds",
    }, KEYS("generators.matrix.generators", "generators", "generators.merge.generators", "generators")},
    {0},
};
/* clang-format on */
