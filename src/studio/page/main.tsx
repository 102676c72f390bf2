import './ui/base.css';
import './ui/controls.css';
import './stage/stage.css';
import { render } from 'preact';
import { App } from './app.js';
import { listen } from './state/server.js';

listen();
render(<App />, document.body);
