import type { Feature } from '@/lib/access/feature';
import { bactView } from './bact-view';
import { planWording } from './corrections/ask-wording';
import { planDecide, planRebase } from './decide';
import { proposalsView, proposalView } from './proposal-views';
import { planPropose, planProposeDraft } from './propose';
import { planScan, planThresholds } from './scribe';
import { planSoulProposal, planSoulStart } from './souls';
import { brainDecisions } from './tool';

export const learningFeature = {
  views: {
    proposals: ['Proposed changes: ?status=&kind=&q=. Paged.', proposalsView],
    'proposals/{id}': ['A proposal with its evidence, diff and effects.', proposalView],
    bact: ['What you have learned, and whether it helped: ?timeZone=. Paged.', bactView],
  },
  actions: {
    'proposal.create': ['anyone', planPropose],
    'proposal.decide': ['people', planDecide],
    'proposal.word': ['people', planWording],
    'proposal.rebase': ['people', planRebase],
    'session.propose': ['people', planProposeDraft],
    'soul.start': ['owner', planSoulStart],
    'soul.propose': ['anyone', planSoulProposal],
    'scribe.scan': ['anyone', planScan],
    'scribe.set': ['people', planThresholds],
  },
  tools: { brain_decisions: brainDecisions },
} satisfies Feature;
