import {enliven} from './report.js';

enliven(document);
