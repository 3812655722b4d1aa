// A report's solutions step, and its table sorts.
import {addButton} from '../../draw/page/dom.js';
import {showFilm} from '../../draw/page/stepper.js';

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const sign = heading.ariaSort === 'ascending' ? -1 : 1;
  for (const cell of table.rows[0].cells) cell.ariaSort = null;
  heading.ariaSort = sign > 0 ? 'ascending' : 'descending';
  /** @param {HTMLTableRowElement} row */
  const textOf = ({cells}) =>
    heading.cellIndex > 0 && cells[1].className === 'trouble' ? '-' : cells[heading.cellIndex].textContent;
  /** @param {string} text */
  const numberOf = text => Number(text.replace(/[,~]/g, ''));
  const rows = [...table.tBodies[0].rows].sort((one, other) => {
    const [a, b] = [textOf(one), textOf(other)];
    // Rows without the figure come last, either way.
    if (a === '-' || b === '-') return Number(a === '-') - Number(b === '-');
    return sign * (numberOf(a) - numberOf(b) || a.localeCompare(b, 'en', {numeric: true}));
  });
  table.tBodies[0].append(...rows);
}

/** @param {ParentNode} report */
export function enliven(report) {
  for (const holder of report.querySelectorAll('div')) {
    if (holder.dataset.film) showFilm(holder, JSON.parse(holder.dataset.film));
  }
  for (const table of report.querySelectorAll('table')) {
    for (const heading of table.rows[0].cells) {
      const title = heading.textContent;
      heading.replaceChildren();
      addButton(heading, title, () => sortBy(table, heading));
    }
  }
}
