# Creation is ordered too. The Role is ready, so the Database is created; the
# Grant waits for the Database.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: wait-for-ready
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: OrderedDatabase
  mode: Pipeline
  pipeline:
  - step: compose
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Role
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: role
          spec:
            forProvider:
              privileges:
                login: true
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Database
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: database
          spec:
            forProvider:
              ownerSelector:
                matchControllerRef: true
          ---
          apiVersion: postgresql.sql.m.crossplane.io/v1alpha1
          kind: Grant
          metadata:
            name: {{ $xr.metadata.name }}
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: grant
          spec:
            forProvider:
              privileges: [ALL]
              roleSelector:
                matchControllerRef: true
              databaseSelector:
                matchControllerRef: true
  - step: deletion-order
    functionRef:
      name: function-deletion-order
    input:
      apiVersion: deletionorder.fn.crossplane.io/v1beta1
      kind: Input
      rules:
      - sequence: [role, database, grant]
        waitForReady: true
