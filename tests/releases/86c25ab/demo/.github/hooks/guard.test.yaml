- name: no force push
  tool: bash
  args: {command: git push --force}
  expect: deny
  reason: Force pushes
  by: .github/hooks/guard.json
- name: status is fine
  tool: bash
  args: {command: git status}
  expect: allow
