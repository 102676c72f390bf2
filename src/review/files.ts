// Where a review lies in its package.

export const REVIEW_FOLDER = 'review';
export const REVIEW_PAGE = `${REVIEW_FOLDER}/index.html`;

/** Only such names as `buildReview` gives, so that an edited page can name nothing else. */
const LINK = / (?:src|href)="((?:strips|close-ups|faults|poses)\/[\w-]+\.png|contact\.png|(?:character|viewer)\.js)"/g;

/** The pictures and scripts of a review's page, by their paths inside the package. */
export function reviewFilesIn(page: string): string[] {
  return [...new Set(Array.from(page.matchAll(LINK), ([, path]) => `${REVIEW_FOLDER}/${path}`))];
}
