# Merges what kubernetes-shards.yml recorded. This Job's log is the report, and it fails if the tests did.
apiVersion: batch/v1
kind: Job
metadata:
  name: test-report
spec:
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: report
          image: my-project:latest
          workingDir: /app
          env:
            - name: RESULTS
              value: /results
          command:
            - sh
            - -c
            - |
              tandem merge "$RESULTS"/shard-*.recording -- --log-junit="$RESULTS/junit.xml" \
                --parallel-timings="$RESULTS/tandem-timings.json"
          volumeMounts:
            - name: results
              mountPath: /results
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: test-results
