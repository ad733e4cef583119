// Runs the specs of tf.node, which tfjs-node's own runner does not find in its package. Nor does that package hold the
// folder test_objects, so the specs that read it run only if the working directory has one.
require('@tensorflow/tfjs-node/dist/index');
require('@tensorflow/tfjs-core/dist/public/chained_ops/register_all_chained_ops');
require('@tensorflow/tfjs-core/dist/register_all_gradients');
const {setTestEnvs} = require('@tensorflow/tfjs-core/dist/jasmine_util');
const Jasmine = require('jasmine');

setTestEnvs([{name: 'test-tensorflow', backendName: 'tensorflow', flags: {}, isDataSync: true}]);
const runner = new Jasmine();
runner.loadConfig({random: false});
jasmine.DEFAULT_TIMEOUT_INTERVAL = 120000;

const declare = global.it;
if (!require('fs').existsSync('test_objects')) {
  global.it = (name, body) => String(body).includes('test_objects') || declare(name, body);
}
require('@tensorflow/tfjs-node/dist/image_test');
require('@tensorflow/tfjs-node/dist/saved_model_test');
require('@tensorflow/tfjs-node/dist/tensorboard_test');
runner.execute();
