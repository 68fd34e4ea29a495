// Loaded before each of OpenSpec's validator tests. It copies every input that a test hands to the validator into
// CAPTURED, laid out as a repository, so that openspec_agreement.py can put it to both tools.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { Validator } from './src/core/validation/validator.js';

function newCase(kind) {
  const root = fs.mkdtempSync(path.join(process.env.CAPTURED, `${kind}-`));
  fs.writeFileSync(path.join(root, 'case.json'), JSON.stringify({ kind, test: expect.getState().currentTestName }));
  return path.join(root, 'openspec');
}

function copy(from, to) {
  if (from && fs.existsSync(from)) {
    fs.cpSync(from, to, { recursive: true, dereference: true });
  }
}

function saveSpec(content) {
  const folder = path.join(newCase('spec'), 'specs', 'subject');
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'spec.md'), content);
}

function saveChange(folder, options = {}) {
  const openspec = newCase('change');
  const change = path.join(openspec, 'changes', 'subject');
  fs.mkdirSync(change, { recursive: true });
  for (const name of ['specs', '.openspec.yaml']) {
    copy(path.join(folder, name), path.join(change, name));
  }
  copy(options.mainSpecsDir, path.join(openspec, 'specs'));
  if (path.basename(path.dirname(folder)) === 'changes') {
    copy(path.join(folder, '..', '..', 'schemas'), path.join(openspec, 'schemas'));
  }
}

function before(method, save) {
  const original = Validator.prototype[method];
  Validator.prototype[method] = function (...given) {
    save(...given);
    return original.apply(this, given);
  };
}

before('validateSpec', (file) => saveSpec(fs.readFileSync(file)));
before('validateSpecContent', (name, content) => saveSpec(content));
before('validateChangeDeltaSpecs', saveChange);
before('validateChange', (proposal) => saveChange(path.dirname(proposal)));
