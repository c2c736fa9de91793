# Four shards as a Kubernetes Indexed Job. When it is complete, create kubernetes-report.yml.
# The image holds the project in /app, on top of Tandem's Dockerfile. The claim must be ReadWriteMany, and empty.
apiVersion: batch/v1
kind: Job
metadata:
  name: test-shards
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  backoffLimit: 4
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: shard
          image: my-project:latest
          workingDir: /app
          env:
            - name: SHARDS # The same as completions.
              value: '4'
            - name: RESULTS
              value: /results
          # Kubernetes runs a failed pod again. Failed tests are for the report to show, so a shard has done its job
          # once its recording has the trailer.
          command:
            - sh
            - -c
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              tandem --parallel-shard="$shard/$SHARDS" --parallel-timings=tandem-timings.json \
                --parallel-record="$RESULTS/shard-$shard.recording"
              tail -c 16 "$RESULTS/shard-$shard.recording" | grep -q ^complete
          resources:
            limits:
              cpu: '4' # Tandem starts as many workers as this allows.
          volumeMounts:
            - name: results
              mountPath: /results
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: test-results
