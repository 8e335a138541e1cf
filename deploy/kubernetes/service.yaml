apiVersion: v1
kind: Service
metadata:
  name: puzzled
spec:
  selector:
    app.kubernetes.io/name: puzzled
  ports:
    - name: http
      port: 80
      targetPort: http
