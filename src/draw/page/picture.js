// A page that is one picture.
import {find} from './dom.js';
import {Viewport} from './viewport.js';

document.body.classList.add('fills');
new Viewport(document.body).show(find('body > svg', SVGSVGElement));
