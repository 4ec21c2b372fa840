repos:
  - repo: https://git.example.org/claimpin.git  # where you cloned claimpin from
    rev: v0.2.0
    hooks:
      - id: claimpin-fix
        args: [app]  # folders, and any flag of claimpin fix
