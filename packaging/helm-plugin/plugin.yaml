# Helm 4 runs a post-renderer only as a plugin. Helm 3 cannot read this file and needs none.
apiVersion: v1
type: postrenderer/v1
name: claimpin
version: 0.2.0
runtime: subprocess
runtimeConfig:
  platformCommand:
    - command: ${HELM_PLUGIN_DIR}/bin/claimpin
